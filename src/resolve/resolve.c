#include "resolve/resolve.h"

#include "look/adaptation.h"

static bool has_shadow(const struct placed_node *placed) {
    return unit_to_byte(placed_shadow(placed).color.a) > 0 && !box_empty(placed->shape.box) &&
           (!placed->membership || placed->membership->casts);
}

static struct node_border border_of(const struct placed_node *placed) {
    const pel_node *node = placed->node;
    struct node_border border = *placed_given_border(placed);
    if (node->type == PEL_NODE_GLASS && border.width == 0 &&
        pel_node_theme(node, PEL_THEME_INCREASE_CONTRAST)) {
        float level = pel_node_theme(node, PEL_THEME_DARK) ? 1 : 0;
        border = (struct node_border){1, {level, level, level, 0.7F}};
    }
    border.color.a *= node->details->materialize;
    return border;
}

/* A border, like a pane's band, needs a field's distances and not only its coverage. */
static void resolve_border(const struct placed_node *placed, struct look *look) {
    struct node_border border = border_of(placed);
    double width = clamp_double(border.width * placed->scale, 0, SHAPE_LIMIT);
    if (look->shape.outline.kind == OUTLINE_FIELD) {
        look->shape.outline.key = placed->field;
        width = clamp_double(width, 0, placed->field.range);
    }
    if (width > 0 && color_pixel(border.color) != 0) {
        look->border_width = (float)width;
        look->border_color = color_pixel(border.color);
    }
}

static void resolve_unclipped_bracket(const struct placed_node *placed, struct look *look) {
    look->paint = PAINT_BRACKET;
    pel_shape_of_box(&look->shape, view_box(placed->view));
}

static void resolve_gradient(const struct placed_node *placed, struct look *look) {
    enum {
        SHORTEST_TABLE = 32,
        LONGEST_TABLE = 4096
    };
    const struct node_gradient *stops = &placed->node->details->gradient;
    struct gradient_paint *gradient = &look->gradient;
    double width = clamp_double(edges_length(placed->edges, 0), 0, 2 * SHAPE_LIMIT);
    double height = clamp_double(edges_length(placed->edges, 1), 0, 2 * SHAPE_LIMIT);
    double dx = ((double)stops->to.x - stops->from.x) * width;
    double dy = ((double)stops->to.y - stops->from.y) * height;
    double squared = dx * dx + dy * dy;
    const double shortest = 1e-6;
    if (squared < shortest) {
        look->paint = PAINT_COLOR;
        look->color = color_pixel(stops->stops[stops->count - 1].color);
        look->opaque = look->color >= OPAQUE_ALPHA ? BOX_ALL : BOX_NONE;
        return;
    }
    gradient->size = SHORTEST_TABLE;
    while (gradient->size < LONGEST_TABLE && gradient->size < 2 * sqrt(squared)) {
        gradient->size *= 2;
    }
    gradient->reversed = dx < 0;
    pel_point from = gradient->reversed ? stops->to : stops->from;
    double texels = (gradient->reversed ? -1 : 1) * (gradient->size - 1) / squared;
    double x = 0.5 - (placed->edges.x0 + from.x * width);
    double y = 0.5 - (placed->edges.y0 + from.y * height);
    const double limit = 1e11;
    double start = clamp_double((x * dx + y * dy) * texels, -limit, limit);
    gradient->start = floor_long(start * (double)RAMP_ONE + 0.5);
    gradient->step_x = floor_long(dx * texels * (double)RAMP_ONE + 0.5);
    gradient->step_y = floor_long(dy * texels * (double)RAMP_ONE + 0.5);
    gradient->id = stops->id;
    look->paint = PAINT_GRADIENT;
    look->opaque = BOX_ALL;
    for (size_t i = 0; i < stops->count; i++) {
        look->opaque = stops->stops[i].color.a < 1 ? BOX_NONE : look->opaque;
    }
}

static void resolve_rect(const struct placed_node *placed, struct look *look) {
    const pel_node *node = placed->node;
    if (node->details->gradient.stops && !node->details->auto_color) {
        resolve_gradient(placed, look);
        return;
    }
    look->paint = PAINT_COLOR;
    look->color = color_pixel(node->color);
    if (node->details->auto_color) {
        look->color = pel_node_theme(node, PEL_THEME_DARK) ? WHITE_INK : BLACK_INK;
        look->ink.automatic = true;
        look->ink.alone = look->color;
    }
    look->opaque = look->color >= OPAQUE_ALPHA ? BOX_ALL : BOX_NONE;
}

static void resolve_body(const struct placed_node *placed, struct look *look) {
    const pel_node *node = placed->node;
    if (node->type == PEL_NODE_GROUP) {
        if (node->details->clip) {
            look->paint = PAINT_BRACKET;
        } else if (look->opacity < 255) {
            resolve_unclipped_bracket(placed, look);
        } else if (has_shadow(placed)) {
            look->paint = PAINT_COLOR;
        }
        return;
    }
    resolve_border(placed, look);
    if (node->type == PEL_NODE_RECT) {
        resolve_rect(placed, look);
    } else if (node->type == PEL_NODE_IMAGE) {
        pel_resolve_image(placed, look);
    } else {
        pel_resolve_pane(placed, look);
    }
}

NEVER_INLINE void resolve_veil(const struct placed_node *group, struct look *look) {
    struct placed_node veil = *group;
    pel_place_veil(&veil);
    if (!veil.flat) {
        pel_resolve_pane(&veil, look);
    }
}

/* A bracket that only fades spans the screen, whatever its node's pose. */
static bool follows_pose(const struct placed_node *placed, enum part part,
                         const struct look *look) {
    bool only_fades =
        look->paint == PAINT_BRACKET && (part == PART_WRAP || !placed->node->details->clip);
    return placed->pose && look->paint != PAINT_NONE && !only_fades;
}

static bool has_part(const struct placed_node *placed, enum part part, bool fades) {
    switch (part) {
    case PART_WRAP:
        return fades;
    case PART_SHADOW:
        return has_shadow(placed);
    case PART_VEIL:
        return placed->node->details->content_blur > 0 && node_has_panes(placed->node);
    case PART_BORDER:
        return placed->node->type == PEL_NODE_GROUP && placed->node->details->border.width > 0;
    default:
        return true;
    }
}

bool pel_resolve(const struct placed_node *placed, enum part part, struct look *look) {
    uint8_t opacity = unit_to_byte(placed->opacity);
    bool fades = opacity < 255 && has_shadow(placed);
    memset(look, 0, sizeof *look);
    if (placed->hidden || !has_part(placed, part, fades)) {
        return false;
    }
    look->shape = placed->shape;
    look->opacity = part == (fades ? PART_WRAP : PART_BODY) ? opacity : 255;
    if (part == PART_WRAP) {
        resolve_unclipped_bracket(placed, look);
    } else if (part == PART_SHADOW) {
        pel_resolve_shadow(placed, look);
    } else if (part == PART_BODY) {
        resolve_body(placed, look);
    } else if (part == PART_VEIL) {
        resolve_veil(placed, look);
    } else {
        look->paint = PAINT_COLOR;
        look->clipped = placed->node->details->clip;
        resolve_border(placed, look);
    }
    if (follows_pose(placed, part, look)) {
        pel_resolve_pose(placed, look);
    }
    look->shape.space = placed->space;
    look->bounds = box_intersect(look->shape.box, view_box(placed->view));
    pel_crop_to_path(placed, look);
    const pel_box whole = look->bounds;
    if (part == PART_BODY && placed->fusion && !placed->pose) {
        look->bounds = box_intersect(whole, placed->membership->share);
    }
    look->opaque = look->opacity == 255 ? box_intersect(look->opaque, look->bounds) : BOX_NONE;
    /* Even a body with no colour draws its shadow around its corners. */
    bool clear = look->paint == PAINT_COLOR && look->color == 0 && look->border_width == 0 &&
                 !(part == PART_BODY && has_shadow(placed));
    bool unseen = box_empty(look->bounds) && look->paint != PAINT_BRACKET;
    if (look->paint == PAINT_NONE || clear || unseen) {
        memset(look, 0, sizeof *look);
        return false;
    }
    if (look->paint == PAINT_PANE) {
        look->material.within = placed->node->details->contained ? whole : BOX_NONE;
        look->material.retained = pel_pane_retained(look, placed->view);
        look->material.backdrop = pel_pane_backdrop(look, placed->view);
    }
    return true;
}
