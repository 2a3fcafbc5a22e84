/* All that decides an item's pixels, in upright device pixels. Looks are zeroed before they are
 * filled, and two that have the same bytes draw the same. */
#ifndef PEL_LOOK_LOOK_H
#define PEL_LOOK_LOOK_H

#include "look/mapping.h"
#include "look/material.h"
#include "look/posed.h"

enum paint {
    PAINT_NONE,
    PAINT_BRACKET, /* keep what is there, draw the items within, and mix by shape and opacity */
    PAINT_COLOR,
    PAINT_GRADIENT,
    PAINT_IMAGE,
    PAINT_SHADOW,
    PAINT_PANE,
    PAINT_SURFACE, /* a pane with no effects: its tint and its rim */
    PAINT_SPACE    /* a node that has been drawn upright into a space of its own */
};

/* Pixel (x, y) takes its colour from start + x * step_x + y * step_y along a table. */
struct gradient_paint {
    uint64_t id;
    int64_t start, step_x, step_y; /* as in a mapping; step_x is not negative */
    int32_t size;
    int32_t reversed; /* the table runs from the last stop to the first */
};

/* Which pixels of a picture, and which way up. */
struct cutout {
    pel_box crop;
    pel_transform transform;
};

struct image_paint {
    uint64_t id;
    struct cutout cutout;
    struct mapping axes[2]; /* into the cutout, halved `level` times */
    pel_box opaque;         /* the pixels whose alpha is taken to be 255 */
    pel_box aligned;        /* the pixels that are exactly one texel each */
    bool nearest;
    bool scaled;
};

static inline bool image_shrinks(const struct image_paint *image) {
    return mapping_shrinks(&image->axes[0]) || mapping_shrinks(&image->axes[1]);
}

static inline bool image_halved(const struct image_paint *image) {
    return image->axes[0].level > 0 || image->axes[1].level > 0;
}

/* The texture of a shadow: an outline in the middle of a margin, blurred. */
struct shadow_texture {
    struct outline outline;
    struct rounded shape;
    float texel;    /* in device pixels */
    int32_t margin; /* in texels, as sigma is */
    float sigma;
    uint32_t color; /* opaque; the look's opacity is the shadow's alpha */
    float growth;   /* the spread of a fusion, whose members stay as they are */
    int32_t reserved;
};

struct shadow_paint {
    struct shadow_texture texture;
    struct mapping axes[2];
    /* The box of the node's body, which the shadow's own item leaves alone. There the body draws
     * the shadow, on the share of each pixel that its outline does not cover. Drawn apart, the two
     * would let the background through a pixel that they share. It is empty under a pane, which
     * replaces all that it covers. */
    pel_box hole;
};

enum {
    /* A space is a square screen of its own, with its node near the middle. */
    SPACE_SIDE = PEL_MAX_OUTPUT_SIDE
};

/* Its look is always posed, and its upright box holds all that is drawn in the space. */
struct space_paint {
    struct filter filter; /* which blurs the content, or halves what is shown very small */
};

/* A colour that suits the pane which it lies on. */
struct ink_paint {
    bool automatic;
    uint32_t alone; /* its colour on no pane */
};

struct look {
    uint8_t paint; /* an enum paint */
    uint8_t opacity;
    bool clipped;     /* a bracket around it supplies the outline's antialiased edge */
    uint8_t degraded; /* PEL_DEGRADED_ bits */
    uint32_t color;   /* of PAINT_COLOR */
    float border_width;
    uint32_t border_color;
    pel_box bounds; /* on screen */
    pel_box opaque; /* where the paint, at full weight, replaces what is below */
    struct shape shape;
    union {
        struct ink_paint ink; /* of PAINT_COLOR */
        struct gradient_paint gradient;
        struct image_paint image;
        struct shadow_paint shadow;
        struct material material;
        struct space_paint space;
    };
    struct posed posed; /* if the shape is OUTLINE_POSED */
};

/* A rounded rectangle of one colour uses no more of a look than this, and its item keeps no more.
 */
#define PLAIN_LOOK_SIZE offsetof(struct look, shape.outline.stretch)

/* Whether it has a material. */
static inline bool look_is_pane(const struct look *look) {
    return look->paint == PAINT_PANE || look->paint == PAINT_SURFACE;
}

/* Whether it depends on what lies behind it. */
static inline bool look_has_cut(const struct look *look) {
    return look->paint == PAINT_PANE || (look->paint == PAINT_SURFACE && look->material.cover > 0);
}

static inline bool look_is_posed(const struct look *look) {
    return look->shape.outline.kind == OUTLINE_POSED;
}

/* Its shape as it would be with no pose. */
static inline const struct shape *look_upright(const struct look *look) {
    return look_is_posed(look) ? &look->posed.upright : &look->shape;
}

/* A shadow's own shape is a plain box. */
static inline const struct outline *look_outline(const struct look *look) {
    return look->paint == PAINT_SHADOW ? &look->shadow.texture.outline
                                       : &look_upright(look)->outline;
}

/* Who picks the rung. */
enum governance {
    UNGOVERNED,
    PINNED,
    STEERED /* by the governor, to keep within a budget */
};

/* Which panes are lean, if they can be. */
enum leanness {
    LEAN_NONE,
    LEAN_ADAPTIVE, /* those that have no fixed sampling */
    LEAN_ALL
};

/* A renderer's settings, and its governor's. It has no padding. */
struct quality {
    uint64_t spared;          /* bit n is set if rung n is passed over, since it saves too little */
    struct sampling sampling; /* overrides every node's */
    pel_filter motion_filter;
    pel_rung rung;
    int32_t governance;
    int32_t no_effects;
    int32_t lean; /* an enum leanness */
    int32_t reserved;
};

/* Whether frames give up what this rung does. */
static inline bool quality_gives_up(const struct quality *quality, pel_rung rung) {
    return quality->rung >= rung && !(quality->spared >> rung & 1);
}

/* What a back end can draw, as far as that decides a look. */
struct abilities {
    /* The fraction of a backdrop's pixels that it draws when it is asked for this one. */
    float (*detail_for)(float fraction);
    /* The side of the grid on which it draws a backdrop at that detail, over the screen's. */
    double (*grid_scale)(float detail);
    double coarseness; /* how much more than the CPU it rounds as it stretches a blur; 1 or more */
    bool shows_textures; /* those of the caller's GPU */
};

/* What the looks of a scene are worked out for. */
struct view {
    int32_t size[2];
    float scale;
    bool simple; /* memory is short: nothing may need a backdrop or a prefiltered image */
    bool background_fields;
    bool fleeting; /* no picture is drawn twice, so none is worth a copy */
    bool fed;      /* the ground comes in strips */
    const struct abilities *abilities;
    struct quality quality;
    int64_t now;
    uint64_t frame; /* how many came before this one */
};

static inline pel_box view_box(const struct view *view) {
    return (pel_box){0, 0, view->size[0], view->size[1]};
}

/* The size of the screen, or else of a space. */
static inline const int32_t *view_size(const struct view *view, bool in_space) {
    static const int32_t space[2] = {SPACE_SIDE, SPACE_SIDE};
    return in_space ? space : view->size;
}

static inline pel_box cutout_extent(const struct cutout *cutout) {
    int32_t width = box_width(cutout->crop);
    int32_t height = box_height(cutout->crop);
    return transform_turns(cutout->transform) ? (pel_box){0, 0, height, width}
                                              : (pel_box){0, 0, width, height};
}

/* Where a box of a cutout lies in its buffer. */
pel_box pel_cutout_in_buffer(const struct cutout *cutout, pel_box box);

/* The texels of an image's level that hold a box of its buffer. */
pel_box pel_cutout_texels(const struct cutout *cutout, const int32_t level[2], pel_box box);

/* The device pixels that a box of an image's buffer changes. */
pel_box pel_image_paint_changes(const struct image_paint *image, pel_box box);

/* The device pixels of a posed image that show a change to some of its upright ones. */
pel_box pel_posed_image_changes(const struct look *look, pel_box upright);

/* The device pixels that read nothing but a box of an image's buffer. */
pel_box pel_image_paint_within(const struct image_paint *image, pel_box box);

/* The two maps of a space's look: which texels of its plane a box of the screen reads, and which of
 * its upright pixels show a change to a box of the space. */
pel_box pel_space_reads(const struct look *look, pel_box pixels);
pel_box pel_space_changes(const struct look *look, pel_box box);

/* The texels of a space's plane that are ever sampled. Those at its edges are clear. */
pel_box pel_space_texels(const struct look *look);

/* How many upright pixels away a point of a space's look may sample. */
int32_t pel_space_reach(const struct look *look);

/* The two maps of a pane: which texels of a layer a box of it reads, and which of its pixels a box
 * of its backdrop changes. */
pel_box pel_pane_reads(const struct look *pane, int layer, const struct view *view, pel_box box);
pel_box pel_pane_changes(const struct look *pane, const struct view *view, pel_box box);

/* Holds all the pixels of its backdrop that a pane depends on. */
pel_box pel_pane_backdrop(const struct look *pane, const struct view *view);

/* The furthest, along either axis, that a pixel of a pane lies from where it samples a layer. */
int32_t pel_pane_stray(const struct look *pane, int layer);

/* The furthest, along either axis, that a pixel of a pane lies from one of its backdrop that it
 * depends on. */
int32_t pel_pane_reach(const struct look *pane);

/* Sets the filters of a material's layers for a fraction of their pixels. */
void pel_material_set_filters(struct material *material, const struct view *view, float fraction);

/* What the kernel `tone` does, for one opaque pixel. */
uint32_t pel_toned_color(uint32_t pixel, const struct tone *tone);

/* The box at whose edges a pane's backdrop is mirrored. */
static inline pel_box pane_screen(const struct look *pane, const struct view *view) {
    return material_is_contained(&pane->material) ? pane->material.within : view_box(view);
}

/* Sets the colour of a pane that covers its backdrop, from the mean of that backdrop. Where the
 * mean is transparent, the theme's ground takes its place. */
void pel_material_set_cover(struct material *material, uint32_t mean);

/* The size by which a pane picks its tier. It sets the pane's filters for a fraction of a half. */
uint64_t pel_pane_retained(struct look *pane, const struct view *view);

#endif
