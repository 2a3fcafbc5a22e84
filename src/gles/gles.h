/* The OpenGL ES back end. Backdrops are drawn on the device. Images and the small tables are
 * prepared on the CPU, and uploaded cell by cell. */
#ifndef PEL_GLES_GLES_H
#define PEL_GLES_GLES_H

#include "fill/crew.h"
#include "gles/painter.h"
#include "gles/timer.h"

struct gles {
    struct device device;
    struct textures textures;
    struct painter painter;
    struct timer timer;
    struct target_facts target; /* of the frame that is being drawn */
    struct plan *plan;
    struct crew *crew;
    const struct bins *space; /* the items that it is composing, if they are not the screen's */
    struct block marks;       /* what composing keeps about each entry */
};

const struct back_end *pel_gles_back_end(void);

/* `gles` is zeroed, and must be finished whatever this returns. */
pel_status pel_gles_init(struct gles *gles, const pel_gles_options *options, struct plan *plan,
                         struct crew *crew);

/* After the plan has been finished. */
void pel_gles_finish(struct gles *gles, struct heap *heap);

/* Reserves the memory for a planned frame. It makes no GL call. */
bool pel_gles_admit(struct gles *gles);

/* Where the upright picture goes. */
struct gles_output {
    uint32_t framebuffer;
    pel_transform transform;
    bool bottom_up;
    bool dither; /* if the framebuffer has few bits */
};

/* These three come in order. The first may refuse the framebuffer, and the last says how all went.
 */
void pel_gles_begin(struct gles *gles, const struct gles_output *output);
void pel_gles_fill(struct gles *gles);
pel_status pel_gles_output(struct gles *gles, const struct damage *boxes,
                           const struct gles_output *output);

/* Compiles the programs that an item would be drawn with. */
void pel_gles_prepare(struct gles *gles, const struct item *item);

/* Within the back end */

static inline const struct view *gles_view(const struct gles *gles) {
    return &gles->plan->list.view;
}

/* The size of the screen, or of the space that is being composed. */
static inline const int32_t *gles_screen(const struct gles *gles) {
    return view_size(gles_view(gles), gles->space != NULL);
}

static inline const struct pooled *plane_on_device(const struct gles *gles,
                                                   const struct plane *plane) {
    return texture_at(&gles->textures, plane->on_device);
}

/* A canvas on a texture of the pool, whose box is of a grid of this size. */
struct canvas pel_gles_canvas(const struct gles *gles, texture_id texture, const int32_t grid[2]);

/* Draws the items before a cut into a box of the screen. Brackets need a canvas on a texture. */
void pel_gles_compose(struct gles *gles, order cut, pel_box box, const struct canvas *canvas);
size_t pel_gles_marks_size(const struct draw_list *list);

/* The opaque image that is all that shows in a box at a cut, or NULL. */
const struct item *pel_gles_lone_image(struct gles *gles, order cut, pel_box box);

/* Whether GL can read rows that lie so far apart. */
static inline bool stride_uploads(ptrdiff_t stride) {
    return stride > 0 && stride % 4 == 0 && stride / 4 <= INT32_MAX;
}

/* Uploads a box of a texture's grid. */
void pel_gles_send(struct gles *gles, const struct pooled *texture, pel_box box, struct rows rows);

/* Converts a fill of a video picture on the device. Returns the part that is left to the CPU, since
 * GL cannot read it: the last few columns, or all of it if a stride does not suit. */
pel_box pel_gles_convert_video(struct gles *gles, const struct fill *fill);

/* The makers of planes. The worker's `device` is the back end. */
void pel_gles_fill_mean(struct worker *worker, const struct fill *fill);
void pel_gles_fill_backdrop(struct worker *worker, const struct fill *fill);
void pel_gles_upload_picture(struct worker *worker, const struct fill *fill);
void pel_gles_upload_prefiltered(struct worker *worker, const struct fill *fill);
void pel_gles_upload_shadow(struct worker *worker, const struct fill *fill);
void pel_gles_upload_gradient(struct worker *worker, const struct fill *fill);
void pel_gles_upload_noise(struct worker *worker, const struct fill *fill);
void pel_gles_upload_field(struct worker *worker, const struct fill *fill);

#endif
