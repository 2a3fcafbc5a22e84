/* A plane: a window onto a grid of texels that are worked out once and kept, with a state for each
 * cell of them. Backdrops, smaller copies of images, shadows, gradients, fields and the maps of
 * glass are all planes. */
#ifndef PEL_CACHE_PLANE_H
#define PEL_CACHE_PLANE_H

#include "base/arena.h"
#include "base/bins.h"
#include "base/color.h"
#include "base/list.h"
#include "base/picture.h"
#include "lean/layer.h"

/* A plane is made only from planes of its own kind, or of a later one. */
enum plane_kind {
    PLANE_MEAN, /* of a pane's backdrop; the pane keeps the result */
    PLANE_BACKDROP,
    PLANE_STREAMED,    /* a backdrop that is worked out again for each block that is drawn */
    PLANE_SCALED,      /* an image at the size at which it is shown */
    PLANE_PREFILTERED, /* an image, halved */
    PLANE_PICTURE,     /* an image's buffer as it lies */
    PLANE_SHADOW,
    PLANE_GRADIENT,
    PLANE_RELIEF,
    PLANE_LEAN_RELIEF,
    PLANE_NOISE,
    PLANE_FIELD,
    PLANE_KINDS
};

static inline bool kind_is_backdrop(enum plane_kind kind) {
    return kind == PLANE_BACKDROP || kind == PLANE_STREAMED;
}

/* Whether it holds plain bytes, which are all worked out by one job. */
static inline bool kind_is_whole(enum plane_kind kind) {
    return kind == PLANE_LEAN_RELIEF || kind == PLANE_FIELD;
}

/* All that a plane's texels depend on, but for damage. It is zeroed before it is filled. */
struct recipe {
    uint64_t owner; /* the id of a cut, a picture or a gradient; the address of an item */
    enum plane_kind kind;
    int32_t texel_bytes, device_bytes; /* of each texel, here and on a GPU */
    int32_t size[2];                   /* of the whole grid */
    int32_t of_space;                  /* it is a backdrop that is made of a space's items */
    struct filter filter;
    union {
        struct cutout cutout;
        struct shadow_texture shadow;
        struct image_paint scaled; /* from its own corner */
        struct field_key field;
        int32_t reversed;
        struct relief relief;
        struct lean_colors colors; /* of a lean backdrop */
    };
};

enum {
    SOURCE_WINDOWS = 8
};

enum cell {
    CELL_STALE,
    CELL_WANTED, /* by this frame, and not yet given to a job */
    CELL_VALID
};

/* Memory for a window: its texels, row by row, and then its cells. */
struct window {
    pel_box box; /* starts on a cell */
    struct arena_block memory;
};

struct plane {
    struct recipe recipe;
    struct window window; /* empty once evicted */
    int32_t cell_bits;    /* a cell is 2^cell_bits texels a side */
    pel_box wanted;       /* holds every wanted cell */

    uint32_t on_device; /* the back end's texture for it, or 0 */

    /* Kept by the cache */
    uint32_t users;
    uint32_t hash;
    uint64_t frame;  /* the last that needed it */
    uint64_t housed; /* the frame in which it last went from no window to one */
    struct plane *next_alike;
    struct link recency;

    /* In its cut's list; or, for other kinds, in the list of those with wanted cells. */
    struct link link;

    /* A backdrop is made from windows onto a finer and unblurred one, or else composed at `cut`.
     * Its own window may span panes that are far apart, where theirs would cost much more. */
    struct plane *sources[SOURCE_WINDOWS];
    int32_t source_level; /* as asked for in this frame; -1 for none */
    uint64_t cut;
    const struct bins *space; /* as that cut has */

    /* An item that holds it and that this frame draws, for the scene's data behind it. */
    struct item *item;
    uint64_t picture_version;

    /* Holds the pixels of the items that draw from it in this frame. None of those lies further
     * than `stray` from the part of a backdrop that it shows. */
    pel_box shown_in;
    int32_t stray;
};

static inline pel_box recipe_box(const struct recipe *recipe) {
    return (pel_box){0, 0, recipe->size[0], recipe->size[1]};
}

/* Texels from one row of a window to the next. Rows start on a cache line, and never lie a
 * multiple of 1 KiB apart, where they would crowd into a few cache sets. */
static inline ptrdiff_t window_pitch(pel_box box) {
    ptrdiff_t pitch = (ptrdiff_t)shift_up(box_width(box), 4) * 16;
    return pitch % 256 == 0 ? pitch + 16 : pitch;
}

/* A plane with several maps holds one after another. This is the one that follows `before` bytes
 * of each texel and has `bytes` itself, from texel (x, y) on. */
static inline struct rows plane_map_rows(const struct plane *plane, int32_t before, int32_t bytes,
                                         int32_t x, int32_t y) {
    pel_box box = plane->window.box;
    ptrdiff_t pitch = window_pitch(box);
    uint8_t *map = (uint8_t *)plane->window.memory.data + pitch * box_height(box) * before;
    return (struct rows){map + (pitch * (y - box.y0) + (x - box.x0)) * bytes, pitch * bytes};
}

static inline struct rows plane_rows(const struct plane *plane, int32_t x, int32_t y) {
    return plane_map_rows(plane, 0, 4, x, y);
}

/* In 1/32768 of a level. */
static inline int32_t texel_luma(const uint8_t *texel) {
    return texel[0] * LUMA_BLUE + texel[1] * LUMA_GREEN + texel[2] * LUMA_RED;
}

static inline struct rows relief_rows(const struct plane *plane, int map, int32_t x, int32_t y) {
    return plane_map_rows(plane, relief_bytes_before(&plane->recipe.relief, map), map_bytes(map), x,
                          y);
}

static inline struct texture plane_texture(const struct plane *plane) {
    pel_box box = plane->window.box;
    struct rows rows = plane_rows(plane, box.x0, box.y0);
    return (struct texture){rows.data, rows.stride, box_width(box), box_height(box), 0};
}

static inline struct lean_layer plane_lean_layer(const struct plane *plane) {
    pel_box box = plane->window.box;
    return (struct lean_layer){plane_map_rows(plane, 0, plane->recipe.texel_bytes, box.x0, box.y0),
                               box};
}

/* Grows a box to whole cells, within the grid. */
pel_box pel_plane_align(const struct plane *plane, pel_box box);

/* What a window takes here, and on a GPU. */
size_t pel_plane_bytes(const struct plane *plane, pel_box box);

static inline size_t plane_device_bytes(const struct plane *plane, pel_box box) {
    const int64_t most = INT32_MAX;
    int64_t bytes = box_area(box) * plane->recipe.device_bytes;
    return (size_t)(bytes < most ? bytes : most);
}

/* Moves the plane into a new window, with the cells that the two share, and with their texels if
 * those have been `drawn`. Returns the old window. */
struct window pel_plane_rehouse(struct plane *plane, struct window window, bool drawn);

void pel_plane_invalidate(struct plane *plane, pel_box texels);

/* Whether a texel, which lies within the window, is up to date. */
bool pel_plane_valid(const struct plane *plane, int32_t x, int32_t y);

/* Marks the stale cells of a box within the window as wanted. Returns false if there were none. */
bool pel_plane_want(struct plane *plane, pel_box texels);

/* Takes the next box of wanted cells, which count as valid from then on. Returns false if none is
 * left. */
bool pel_plane_take_wanted(struct plane *plane, pel_box *texels);

#endif
