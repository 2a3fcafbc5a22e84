/* What the planner knows of each kind of plane, in two tables. One holds geometry, which is the
 * same on every back end. A back end supplies the other, which says how it keeps and fills its
 * planes. */
#ifndef PEL_PLAN_KINDS_H
#define PEL_PLAN_KINDS_H

#include "list/draw_list.h"

/* Texels of a plane to work out. */
struct fill {
    struct plane *plane;
    const struct plane *source; /* the plane that it is made from, or NULL */
    pel_box box;
    uint32_t segments; /* of a field's outline */
};

/* Whether it is made from the items before a cut. */
static inline bool fill_composes(const struct fill *fill) {
    enum plane_kind kind = fill->plane->recipe.kind;
    return kind == PLANE_MEAN || (kind_is_backdrop(kind) && !fill->source);
}

/* The pixels that an item may be drawn into, for the order of jobs. Those of one in a space may be
 * drawn as part of any job, if the space is streamed. */
static inline pel_box item_shown_in(const struct item *item) {
    return item->look.shape.space != 0 ? BOX_ALL : item_visible(item);
}

/* Where its texels go, if the plane has its home in memory. */
static inline struct rows fill_rows(const struct fill *fill) {
    return plane_rows(fill->plane, fill->box.x0, fill->box.y0);
}

/* A plane's input is its fill's source, the picture at its cut, or an image's buffer. */
struct plane_geometry {
    /* The box of its input that a fill reads. */
    pel_box (*reads)(const struct fill *fill, const struct view *view);
    /* The texels that a change to a box of the picture or the buffer makes stale. */
    pel_box (*stales)(const struct recipe *recipe, const struct view *view, pel_box box);
    /* The texels that a box of an item's pixels needs. NULL for a backdrop: see pel_pane_reads. */
    pel_box (*needed)(const struct recipe *recipe, const struct look *look, pel_box pixels);
    /* Holds the pixels of the screen that may need some texels. */
    pel_box (*shown)(const struct plane *plane, const struct view *view, pel_box texels);
};

const struct plane_geometry *pel_geometry_of(enum plane_kind kind);

/* Where a back end keeps the texels of a kind of plane. */
enum home {
    HOME_NONE, /* it does without that kind */
    HOME_MEMORY,
    HOME_DEVICE, /* the window in memory holds only the cells */
    HOME_SCRATCH /* they are made as they are drawn, so the plane has only cells, and no fills */
};

struct pieces;
struct plan;
struct worker;

struct plane_maker {
    enum home home;
    /* The bytes of scratch that a fill takes beyond the back end's usual. NULL for none. */
    size_t (*scratch)(const struct fill *fill, const struct view *view,
                      const struct pieces *pieces);
    void (*fill)(struct worker *worker, const struct fill *fill);
};

struct back_end {
    struct abilities abilities;
    struct plane_maker makers[PLANE_KINDS];
    /* The bytes of scratch that any job of a planned frame may take. */
    size_t (*usual_scratch)(const struct plan *plan, const struct pieces *pieces);
};

static inline const struct plane_maker *maker_for(const struct back_end *back_end,
                                                  const struct plane *plane) {
    return &back_end->makers[plane->recipe.kind];
}

/* Starts a recipe for texels of four bytes. Returns false if the back end does without the kind. */
bool pel_recipe_init(struct recipe *recipe, const struct back_end *back_end, enum plane_kind kind,
                     int32_t width, int32_t height);

#endif
