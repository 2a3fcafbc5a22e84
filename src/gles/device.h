/* The caller's GL context, and the first thing that went wrong with it. */
#ifndef PEL_GLES_DEVICE_H
#define PEL_GLES_DEVICE_H

#include "gles/host_state.h"

enum {
    DEVICE_TEXT = 512
};

struct device {
    struct gl gl;
    char name[DEVICE_TEXT / 4];
    bool software;
    int32_t max_size;
    int cheap_varyings; /* vectors that cost less than uniforms do */
    uint32_t framebuffer, vertex_array, sampler;
    uint64_t objects_created, uploaded_px;

    /* Once this is not PEL_OK, nothing more is drawn. Only PEL_ERROR_DEVICE lasts past a frame. */
    pel_status status;
    char error[DEVICE_TEXT];

    /* While drawing: what the caller had set, and what GL has been told since. */
    bool has_host_state;
    struct host_state host;
    uint32_t bound[TEXTURE_UNITS];
    int32_t active_unit;
    uint32_t attached;
    bool dithers_target;
};

pel_status pel_device_init(struct device *device, const pel_gles_options *options);
void pel_device_finish(struct device *device);

/* `detail` may be NULL. */
void pel_device_fail(struct device *device, pel_status status, const char *cause,
                     const char *detail);

/* Around all drawing: the first sets the state that is relied on, and the second gives the caller's
 * back and returns how it went. */
void pel_device_begin(struct device *device);
pel_status pel_device_end(struct device *device);

/* Also makes the unit active. */
void pel_device_bind(struct device *device, int32_t unit, uint32_t texture);

/* Draws into, and reads from, a texture of the library's own. */
void pel_device_attach(struct device *device, uint32_t texture);

/* Reads a box of the texture that was last attached, as packed RGBA. Returns false if the device
 * has failed. */
bool pel_device_read(struct device *device, pel_box box, void *pixels);

/* What the caller's framebuffer is like. */
struct target_facts {
    uint32_t texture; /* that it draws into, or 0 */
    bool encodes;     /* it takes what it is given for linear light, and stores that as sRGB */
};

/* Readies the caller's framebuffer for a frame, or fails. One with fewer than 8 bits a channel is
 * dithered if `may_dither`. It must be in use again at pel_device_end. */
struct target_facts pel_device_adopt_framebuffer(struct device *device, uint32_t framebuffer,
                                                 bool may_dither);

/* Draws into the caller's framebuffer. */
void pel_device_use_framebuffer(struct device *device, uint32_t framebuffer);

#endif
