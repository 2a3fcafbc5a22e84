#include "resolve/placed.h"

#include "scene/path.h"
#include "scene/pose.h"

enum {
    /* The size of an unsnapped path or mask goes in this many steps to a pixel. */
    FIELD_STEPS = 64
};

static double snapped(double place) {
    const double whole_already = 1e15;
    return fabs(place) < whole_already ? (double)floor_long(place + 0.5) : place;
}

/* Snaps both ends of one axis. Where they would meet, it keeps the pixel that holds their middle.
 */
static void snap_ends(double *start, double *end, bool has_area) {
    double middle = (*start + *end) / 2;
    *start = snapped(*start);
    *end = snapped(*end);
    if (has_area && *start == *end) {
        *start = snapped(middle - 0.5);
        *end = *start + 1;
    }
}

/* A field's size is rounded on its own, or moving would change it and have the field built again.
 * Unsnapped, it is rounded too finely to see. */
static void round_field(double *start, double *end, bool snap, bool has_area) {
    const double past_a_tie = 1e-6;
    double steps = snap ? 1 : FIELD_STEPS;
    double length = snapped((*end - *start) * steps + past_a_tie);
    if (snap) {
        snap_ends(start, end, has_area);
    }
    *end = *start + (has_area && length == 0 ? 1 : length) / steps;
}

struct edges pel_device_edges(const pel_node *node, struct placement placement) {
    struct edges edges = pel_node_edges(node, placement);
    bool has_area = edges.x1 > edges.x0 && edges.y1 > edges.y0;
    if (node_has_field(node)) {
        round_field(&edges.x0, &edges.x1, node->snap, has_area);
        round_field(&edges.y0, &edges.y1, node->snap, has_area);
    } else if (node->snap) {
        snap_ends(&edges.x0, &edges.x1, has_area);
        snap_ends(&edges.y0, &edges.y1, has_area);
    }
    return edges;
}

/* Whether a matrix only turns by quarters, flips and moves. */
static bool keeps_the_grid(const struct matrix *matrix) {
    const double *at = matrix->at;
    bool straight = at[1] == 0 && at[3] == 0 && fabs(at[0]) == 1 && fabs(at[4]) == 1;
    bool sideways = at[0] == 0 && at[4] == 0 && fabs(at[1]) == 1 && fabs(at[3]) == 1;
    return (straight || sideways) && at[6] == 0 && at[7] == 0 && at[8] == 1;
}

bool pel_place_pose(const pel_node *node, struct placement placement, const struct matrix *around,
                    struct matrix *pose) {
    struct edges rect = pel_node_rect_edges(node, placement);
    if (node->snap) {
        snap_ends(&rect.x0, &rect.x1, rect.x1 > rect.x0);
        snap_ends(&rect.y0, &rect.y1, rect.y1 > rect.y0);
    }
    struct matrix own;
    if (!pel_node_pose(node, rect, placement.scale, &own)) {
        *pose = around ? *around : matrix_moving(0, 0);
        return around != NULL;
    }
    if (node->snap && keeps_the_grid(&own)) {
        own.at[2] = snapped(own.at[2]);
        own.at[5] = snapped(own.at[5]);
    }
    *pose = around ? pel_matrix_chain(own, *around) : own;
    return true;
}

/* What a field has past the node's own size along one axis, to make whole pixels. */
static double field_padding(const struct placed_node *placed, int axis) {
    double length = clamp_double(edges_length(placed->edges, axis), 0, 2 * SHAPE_LIMIT);
    int64_t steps = floor_long(length * FIELD_STEPS + 0.5);
    return node_has_field(placed->node) ? (double)(-steps & (FIELD_STEPS - 1)) / FIELD_STEPS : 0;
}

struct edges pel_placed_outline_edges(const struct placed_node *placed) {
    struct edges edges = placed->edges;
    edges.x1 += field_padding(placed, 0);
    edges.y1 += field_padding(placed, 1);
    return edges;
}

/* The node's own size, within its field's whole pixels. */
static double field_extent(const struct placed_node *placed, int axis) {
    return roundf(rounded_size(&placed->shape.rounded, axis)) - field_padding(placed, axis);
}

/* Styles */

static void keep_only_blur(struct style_values *style) {
    for (int key = 0; key < STYLE_KEYS; key++) {
        const struct style_key *row = pel_style_key_row(key);
        style->numbers[key] = row->flags & KEY_OF_BLURS ? style->numbers[key] : row->neutral;
    }
}

/* Lays more of the tint's own colour over it, or of the theme's if it has none. */
static void strengthen_tint(struct style_values *style, float amount, bool dark) {
    if (style->tint.a == 0) {
        style->tint = dark ? (pel_color){0, 0, 0, 0} : (pel_color){1, 1, 1, 0};
    }
    style->tint.a += (1 - style->tint.a) * amount;
}

static bool is_frosted(const float *style) {
    const float least = 1;
    return style[PEL_STYLE_BLUR] + style[PEL_STYLE_SCATTER] + style[PEL_STYLE_WIDE] >= least;
}

/* A pane with no blur at all, such as a lens, is there to be read through, and a progressive blur
 * has an end that is. */
static bool hides_backdrop(const struct placed_node *placed) {
    const float *style = placed->style.numbers;
    return style[PEL_STYLE_BLUR] + style[PEL_STYLE_SCATTER] + style[PEL_STYLE_WIDE] > 0 &&
           placed->node->details->progression.kind == PEL_PROGRESSION_NONE;
}

static void apply_theme(const struct placed_node *placed, bool dark, struct style_values *style) {
    const float frosted_blur = 12;
    float *numbers = style->numbers;
    bool frosted = is_frosted(numbers);
    if (pel_node_theme(placed->node, PEL_THEME_REDUCE_TRANSPARENCY)) {
        numbers[PEL_STYLE_BLUR] = max_float(numbers[PEL_STYLE_BLUR], frosted ? frosted_blur : 0);
        numbers[PEL_STYLE_DEPTH] = 0;
        numbers[PEL_STYLE_SCATTER] = 0;
        numbers[PEL_STYLE_WIDE] = 0;
        numbers[PEL_STYLE_MIRROR] = 0;
        strengthen_tint(style, frosted ? 0.8F : 0.3F, dark);
    } else if (HAS_SCENES && placed->flat && !placed->covers) {
        /* With no backdrop to frost, the tint has to keep labels legible. */
        strengthen_tint(style, frosted ? 0.62F : 0.12F, dark);
    }
    if (pel_node_theme(placed->node, PEL_THEME_INCREASE_CONTRAST)) {
        strengthen_tint(style, frosted ? 0.45F : 0, dark);
    }
}

static void find_style(const struct placed_node *placed, bool dark, struct style_values *style) {
    const pel_node *node = placed_lender(placed, placed->node->details->content.shared != NULL);
    const double inradius = clamp_double(placed->inradius / placed->scale, 0, SHAPE_LIMIT);
    pel_node_style_values(node, dark, placed->scale > 0 ? (float)inradius : 0, style);
    if (placed->is_blur) {
        keep_only_blur(style);
    }
}

void pel_placed_style(const struct placed_node *placed, bool dark, struct style_values *style) {
    find_style(placed, dark, style);
    apply_theme(placed, dark, style);
}

static void init_pane(struct placed_node *placed) {
    const struct quality *quality = &placed->view->quality;
    placed->sampling = quality->sampling.mode != PEL_SAMPLING_INHERIT
                           ? quality->sampling
                           : pel_node_inherited_sampling(placed->node);
    bool asked = quality->no_effects || !pel_node_theme(placed->node, PEL_THEME_EFFECTS);
    placed->flat = asked || placed->view->simple || placed_on_rung(placed, PEL_RUNG_EFFECTS);
    placed->is_blur = placed->node->type != PEL_NODE_GLASS;
    const bool dark = pel_node_theme(placed->node, PEL_THEME_DARK);
    find_style(placed, dark, &placed->style);
    placed->covers = placed->flat && !asked && hides_backdrop(placed);
    apply_theme(placed, dark, &placed->style);
}

void pel_place_veil(struct placed_node *placed) {
    init_pane(placed);
    pel_preset_values(PEL_PRESET_NONE, false, &placed->style);
    placed->style.numbers[PEL_STYLE_BLUR] = placed->node->details->content_blur;
    placed->covers = false;
}

/* Fields */

/* How deep the node needs distances, before it is scaled for `materialize`, so that appearing
 * builds only once. */
static double depth_needed(const struct placed_node *placed, double *band) {
    const pel_node *node = placed->node;
    const float *style = placed->style.numbers;
    *band = 0;
    if (placed->flat || placed->view->quality.no_effects || placed->view->simple ||
        !pel_node_theme(node, PEL_THEME_EFFECTS)) {
        return 0;
    }
    double border = node->details->border.color.a > 0 ? node->details->border.width : 0;
    if (node->type != PEL_NODE_GLASS) {
        return placed_length(placed, border);
    }
    *band = placed_length(placed, max_float(style[PEL_STYLE_BAND], 2 * style[PEL_STYLE_BEVEL]));
    double contact = 0;
    if (style[PEL_STYLE_SHADOW_INSIDE] > 0 && node->details->shadow.color.a > 0) {
        double sigma =
            (double)node->details->shadow.sigma + style[PEL_STYLE_BLUR] + style[PEL_STYLE_SCATTER];
        contact = CONTACT_SIGMAS * sigma;
    }
    return clamp_double(placed_length(placed, border > contact ? border : contact),
                        *band > 1 ? *band : 1, FILTER_MAX_SIGMA);
}

static void init_field(struct placed_node *placed) {
    const pel_node *node = placed->node;
    struct field_source source = pel_node_field_source(node);
    struct field_key key = {0};
    const struct rounded *shape = &placed->shape.rounded;
    double area = (double)rounded_size(shape, 0) * rounded_size(shape, 1);
    double reduction = area > FIELD_MAX_PIXELS ? sqrt(FIELD_MAX_PIXELS / area) : 1;
    for (int axis = 0; axis < 2; axis++) {
        double box = axis == 0 ? node->details->path_box.x : node->details->path_box.y;
        key.size[axis] = clamp_int(round_int(rounded_size(shape, axis) * reduction), 1, 1 << 16);
        double reduced = key.size[axis] / (double)roundf(rounded_size(shape, axis));
        key.extent[axis] =
            min_float((float)(field_extent(placed, axis) * reduced), (float)key.size[axis]);
        double scale = box > 0 ? key.extent[axis] / box : placed->scale * reduced;
        key.scale[axis] = source.path ? (float)clamp_double(scale, 1e-30, 1e30) : 0;
    }
    key.id = source.path ? path_in_use(&node->details->path)->id : source.mask->id;
    key.version = source.mask ? source.mask->version : 0;
    if (source.path) {
        struct pen pen = node_pen(node, (struct vertex){0, 0});
        key.stroke = (float)pen.stroke;
        key.even_odd = pen.even_odd;
    }
    double band = 0;
    double depth = depth_needed(placed, &band) * reduction;
    if (depth > 0) {
        /* In steps, so that a small change of style reuses the field. */
        const int32_t spacings_per_band = 6;
        key.range = (float)min_int(shift_up(ceil_int(depth) + 2, 2) * 4, FIELD_MAX_RANGE);
        key.spacing = max_int(round_int(band * reduction / spacings_per_band), 2);
    }
    placed->hidden = placed->hidden || (source.mask && !source.mask->buffer.data);
    pel_placed_use_field(placed, &key);
}

void pel_placed_use_field(struct placed_node *placed, const struct field_key *key) {
    struct outline *outline = &placed->shape.outline;
    bool stretched = key->scale[0] == 0 || placed->node->details->path_box.x > 0;
    placed->field = *key;
    outline->kind = OUTLINE_FIELD;
    outline->key = field_coverage_key(*key);
    for (int axis = 0; axis < 2; axis++) {
        outline->stretch[axis] = stretched
                                     ? (float)(key->extent[axis] / field_extent(placed, axis))
                                     : key->scale[axis] / max_float((float)placed->scale, 1e-30F);
    }
}

static void init_membership(struct placed_node *placed, const struct membership *membership) {
    placed->membership = membership;
    placed->inradius = membership->inradius;
    placed->hidden = placed->hidden || membership->leader != placed->node->slot;
    placed->pressed = membership->pressed;
    placed->pressed_edges = membership->pressed_edges;
    const struct fusion *fusion = membership->fusion;
    if (fusion) {
        placed->fusion = fusion;
        pel_box box = membership->box;
        placed->edges = (struct edges){box.x0, box.y0, box.x1, box.y1};
        pel_shape_of_box(&placed->shape, box);
        placed->shape.outline.kind = OUTLINE_FUSED;
        placed->shape.outline.key.id = hash_bytes(0, fusion, sizeof *fusion);
    }
}

void pel_place_node(struct placed_node *placed, const pel_node *node, const struct view *view,
                    struct placement placement, const struct membership *membership) {
    struct edges edges = pel_device_edges(node, placement);
    *placed = (struct placed_node){
        .node = node,
        .view = view,
        .opacity = node->opacity,
        .scale = placement.scale,
        .edges = edges,
        .pressed = node,
        .pressed_edges = edges,
    };
    bool has_area =
        pel_node_shape(node, pel_placed_outline_edges(placed), placement.scale, &placed->shape);
    placed->inradius = rounded_inradius(&placed->shape.rounded);
    placed->hidden =
        node_hidden(node) || (!has_area && (node->type != PEL_NODE_GROUP || node->details->clip));
    if (HAS_SCENES && membership && membership->first) {
        init_membership(placed, membership);
    }
    if (node_is_pane(node)) {
        init_pane(placed);
    }
    /* What the limit on places has cut down to a sliver has no field. */
    if (node_has_field(node) && placed->inradius > 0.25F) {
        init_field(placed);
    }
}

bool pel_placed_shape_at(const struct placed_node *placed, struct edges edges, double spread,
                         struct shape *shape) {
    const struct rounded *own = &placed->shape.rounded;
    double radii[4];
    for (int corner = 0; corner < 4; corner++) {
        /* As in CSS, a corner that is sharp, or nearly so, stays sharp. */
        double radius = own->radii[corner];
        double lack = radius < spread ? 1 - radius / spread : 0;
        radii[corner] = radius + spread * (1 - lack * lack * lack);
    }
    bool has_area = pel_shape_init(shape, edges, radii, own->power);
    shape->outline = placed->shape.outline;
    for (int axis = 0; axis < 2 && has_area && spread != 0; axis++) {
        shape->outline.stretch[axis] *=
            rounded_size(own, axis) / rounded_size(&shape->rounded, axis);
    }
    return has_area;
}
