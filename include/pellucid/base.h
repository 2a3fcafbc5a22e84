/* Handles, statuses, limits, geometry and the allocator. */
#ifndef PELLUCID_BASE_H
#define PELLUCID_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <pellucid/init.h>

#ifdef _WIN32
/* A program may define PEL_DLL if it uses the DLL, which saves a jump in each call. */
#if defined(PEL_BUILDING_DLL)
#define PEL_API __declspec(dllexport)
#elif defined(PEL_DLL)
#define PEL_API __declspec(dllimport)
#else
#define PEL_API
#endif
#elif defined(__GNUC__)
#define PEL_API __attribute__((visibility("default")))
#else
#define PEL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Opaque handles. */
typedef struct pel_scene pel_scene;
typedef struct pel_node pel_node;
typedef struct pel_image pel_image;
typedef struct pel_style pel_style;
typedef struct pel_path pel_path;
typedef struct pel_renderer pel_renderer;
typedef struct pel_frame pel_frame;

typedef enum pel_status {
    PEL_OK = 0,
    PEL_ERROR_ARGUMENT = 1,     /* pel_argument_error says which, and why */
    PEL_ERROR_NUMBER = 2,       /* NaN, infinite, or outside its documented range */
    PEL_ERROR_MEMORY = 3,       /* the allocator refused, or the memory limit was reached */
    PEL_ERROR_LIMIT = 4,        /* past one of the PEL_MAX_ limits */
    PEL_ERROR_BUSY = 5,         /* a frame is open */
    PEL_ERROR_FORMAT = 6,       /* not a pel_format, or video as a target */
    PEL_ERROR_STRIDE = 7,       /* a stride shorter than a row, or too long to address */
    PEL_ERROR_NODE_TYPE = 8,    /* this type of node has no such property */
    PEL_ERROR_OVERLAP = 9,      /* the target shares memory with an image that the frame reads */
    PEL_ERROR_UNSUPPORTED = 10, /* not in this version or build, or not on this CPU */
    PEL_ERROR_SYNTAX = 11,      /* malformed path data */
    PEL_ERROR_UNAVAILABLE = 12, /* the renderer has nothing to report on that node */
    PEL_ERROR_DEVICE = 13,      /* no GL context, a lost one, or a shader that failed */
    PEL_ERROR_ORDER = 14        /* bands that leave a gap, or a backdrop that is not all fed */
} pel_status;

/* A short English phrase that names the cause. Static, and never NULL. */
PEL_API const char *pel_status_text(pel_status status);

/* Straight after a call has returned PEL_ERROR_ARGUMENT: which argument was wrong, and why, such as
 * "style belongs to another scene". The causes are NULL, an unknown value, a bad `struct_size` and
 * a wrong handle. The text is the thread's own, and lasts until it asks again. In firmware, all
 * tasks share one. */
PEL_API const char *pel_argument_error(void);

/* For adapters and bindings that refuse an argument themselves. Both strings must be static; with
 * NULL, the text is empty, as it is at first. */
PEL_API void pel_set_argument_error(const char *argument, const char *reason);

/* The version of these headers. A later minor version only adds to an earlier one. */
#define PEL_VERSION_MAJOR 1
#define PEL_VERSION_MINOR 1

/* The version of the library that is running, as "major.minor.patch". Static. */
PEL_API const char *pel_version(void);

/* Past these, a call returns PEL_ERROR_LIMIT. */
#define PEL_MAX_OUTPUT_SIDE 16384      /* device pixels */
#define PEL_MAX_IMAGE_SIDE 1000000     /* pixels */
#define PEL_MAX_IMAGE_PIXELS 200000000 /* width times height */
#define PEL_MAX_NODES 100000           /* in one scene, besides its root */
#define PEL_MAX_DEPTH 64               /* groups within groups, besides the root */
#define PEL_MAX_GRADIENT_STOPS 256
#define PEL_MAX_PATH_SEGMENTS 20000 /* moves, lines and curves; an arc is up to four */
#define PEL_MAX_MERGED 32           /* panes that fuse in one group; more are no error */
#define PEL_MAX_THREADS 64          /* of one renderer or context */

/* Logical units. A renderer's scale turns them into device pixels. */
typedef struct pel_point {
    float x, y;
} pel_point;

/* Logical units, from the top-left corner. It is empty unless both sides are above 0. */
typedef struct pel_rect {
    float x, y, width, height;
} pel_rect;

/* Whole pixels: x0 and y0 lie inside the box, x1 and y1 just past it. With no area it is empty. */
typedef struct pel_box {
    int32_t x0, y0, x1, y1;
} pel_box;

/* sRGB with straight alpha. Channels are clamped to 0..1; NaN and infinity are errors. */
typedef struct pel_color {
    float r, g, b, a;
} pel_color;

/* Mirror left to right if flipped, then turn counter-clockwise. The values are Wayland's. */
typedef enum pel_transform {
    PEL_TRANSFORM_NORMAL = 0,
    PEL_TRANSFORM_90 = 1,
    PEL_TRANSFORM_180 = 2,
    PEL_TRANSFORM_270 = 3,
    PEL_TRANSFORM_FLIPPED = 4,
    PEL_TRANSFORM_FLIPPED_90 = 5,
    PEL_TRANSFORM_FLIPPED_180 = 6,
    PEL_TRANSFORM_FLIPPED_270 = 7
} pel_transform;

/* The transform that undoes it, as for a Wayland buffer's. An unknown value comes back as it is. */
PEL_API pel_transform pel_transform_inverse(pel_transform transform);

/* Where the library gets its memory. It is copied, and `data` must outlive whatever was made with
 * it. `allocate` returns memory aligned as malloc's is, or NULL. `release` is told the size that
 * was asked for. Neither is called from inside pel_frame_draw. */
typedef struct pel_allocator {
    size_t struct_size;
    void *(*allocate)(void *data, size_t size);
    void (*release)(void *data, void *memory, size_t size);
    void *data;
} pel_allocator;
#define PEL_ALLOCATOR(...) PEL_INIT(pel_allocator, __VA_ARGS__)

#ifdef __cplusplus
}
#endif

#endif
