#include "plan/subject.h"

#include "scene/path.h"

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

/* What a field has past the node's own size along one axis, to make whole pixels. */
static double field_padding(const struct subject *subject, int axis) {
    double length = clamp_double(edges_length(subject->edges, axis), 0, 2 * SHAPE_LIMIT);
    int64_t steps = floor_long(length * FIELD_STEPS + 0.5);
    return node_has_field(subject->node) ? (double)(-steps & (FIELD_STEPS - 1)) / FIELD_STEPS : 0;
}

struct edges pel_subject_outline_edges(const struct subject *subject) {
    struct edges edges = subject->edges;
    edges.x1 += field_padding(subject, 0);
    edges.y1 += field_padding(subject, 1);
    return edges;
}

/* The node's own size, within its field's whole pixels. */
static double field_extent(const struct subject *subject, int axis) {
    return roundf(rounded_size(&subject->shape.rounded, axis)) - field_padding(subject, axis);
}

/* Styles */

static void keep_only_blur(struct style_values *style) {
    static const int kept[] = {PEL_STYLE_BLUR, PEL_STYLE_SATURATION, PEL_STYLE_NOISE};
    struct style_values given = *style;
    pel_preset_values(PEL_PRESET_NONE, false, style);
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        style->numbers[kept[i]] = given.numbers[kept[i]];
    }
    style->tint = given.tint;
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

static void apply_theme(struct subject *subject) {
    const float frosted_blur = 12;
    struct style_values *style = &subject->style;
    float *numbers = style->numbers;
    bool dark = pel_node_theme(subject->node, PEL_THEME_DARK);
    /* A pane that is not frosted, such as a lens, is there to be read through. */
    bool frosted = is_frosted(numbers);
    if (pel_node_theme(subject->node, PEL_THEME_REDUCE_TRANSPARENCY)) {
        numbers[PEL_STYLE_BLUR] = max_float(numbers[PEL_STYLE_BLUR], frosted ? frosted_blur : 0);
        numbers[PEL_STYLE_DEPTH] = 0;
        numbers[PEL_STYLE_SCATTER] = 0;
        numbers[PEL_STYLE_WIDE] = 0;
        numbers[PEL_STYLE_MIRROR] = 0;
        strengthen_tint(style, frosted ? 0.8F : 0.3F, dark);
    } else if (subject->flat) {
        /* With no backdrop to frost, the tint has to keep labels legible. */
        strengthen_tint(style, frosted ? 0.62F : 0.12F, dark);
    }
    if (pel_node_theme(subject->node, PEL_THEME_INCREASE_CONTRAST)) {
        strengthen_tint(style, frosted ? 0.45F : 0, dark);
    }
}

static void init_pane(struct subject *subject) {
    const struct quality *quality = &subject->view->quality;
    subject->sampling = quality->sampling.mode != PEL_SAMPLING_INHERIT
                            ? quality->sampling
                            : pel_node_sampling(subject->node);
    subject->flat = subject->view->simple || quality->no_effects ||
                    !pel_node_theme(subject->node, PEL_THEME_EFFECTS) ||
                    subject_on_rung(subject, PEL_RUNG_EFFECTS);
    pel_node_style(subject->dress, &subject->style);
    if (subject->node->type == PEL_NODE_BLUR) {
        keep_only_blur(&subject->style);
    }
    apply_theme(subject);
}

/* Fields */

/* How deep the node needs distances, before it is scaled for `materialize`, so that appearing
 * builds only once. */
static double depth_needed(const struct subject *subject, double *band) {
    const pel_node *node = subject->node;
    const float *style = subject->style.numbers;
    *band = 0;
    if (subject->flat || subject->view->quality.no_effects || subject->view->simple ||
        !pel_node_theme(node, PEL_THEME_EFFECTS)) {
        return 0;
    }
    double border = node->border.color.a > 0 ? node->border.width : 0;
    if (node->type != PEL_NODE_GLASS) {
        return subject_length(subject, border);
    }
    *band = subject_length(subject, max_float(style[PEL_STYLE_BAND], 2 * style[PEL_STYLE_BEVEL]));
    double contact = 0;
    if (style[PEL_STYLE_SHADOW_INSIDE] > 0 && node->shadow.color.a > 0) {
        double sigma =
            (double)node->shadow.sigma + style[PEL_STYLE_BLUR] + style[PEL_STYLE_SCATTER];
        contact = CONTACT_SIGMAS * sigma;
    }
    return clamp_double(subject_length(subject, border > contact ? border : contact),
                        *band > 1 ? *band : 1, FILTER_MAX_SIGMA);
}

static void init_field(struct subject *subject) {
    const pel_node *node = subject->node;
    struct field_source source = pel_node_field_source(node);
    struct field_key key = {0};
    const struct rounded *shape = &subject->shape.rounded;
    double area = (double)rounded_size(shape, 0) * rounded_size(shape, 1);
    double reduction = area > FIELD_MAX_PIXELS ? sqrt(FIELD_MAX_PIXELS / area) : 1;
    for (int axis = 0; axis < 2; axis++) {
        double box = axis == 0 ? node->path_box.x : node->path_box.y;
        key.size[axis] = clamp_int(round_int(rounded_size(shape, axis) * reduction), 1, 1 << 16);
        double reduced = key.size[axis] / (double)roundf(rounded_size(shape, axis));
        key.extent[axis] =
            min_float((float)(field_extent(subject, axis) * reduced), (float)key.size[axis]);
        double scale = box > 0 ? key.extent[axis] / box : subject->scale * reduced;
        key.scale[axis] = source.path ? (float)clamp_double(scale, 1e-30, 1e30) : 0;
    }
    key.id = source.path ? path_in_use(&node->path)->id : source.mask->id;
    key.version = source.mask ? source.mask->version : 0;
    double band = 0;
    double depth = depth_needed(subject, &band) * reduction;
    if (depth > 0) {
        /* In steps, so that a small change of style reuses the field. */
        const int32_t spacings_per_band = 6;
        key.range = (float)min_int(shift_up(ceil_int(depth) + 2, 2) * 4, FIELD_MAX_RANGE);
        key.spacing = max_int(round_int(band * reduction / spacings_per_band), 2);
    }
    subject->hidden = subject->hidden || (source.mask && !source.mask->buffer.data);
    pel_subject_use_field(subject, &key);
}

void pel_subject_use_field(struct subject *subject, const struct field_key *key) {
    struct outline *outline = &subject->shape.outline;
    bool stretched = key->scale[0] == 0 || subject->node->path_box.x > 0;
    subject->field = *key;
    outline->kind = OUTLINE_FIELD;
    outline->key = *key;
    outline->key.range = 0;
    outline->key.spacing = 0;
    for (int axis = 0; axis < 2; axis++) {
        outline->stretch[axis] = stretched
                                     ? (float)(key->extent[axis] / field_extent(subject, axis))
                                     : key->scale[axis] / max_float((float)subject->scale, 1e-30F);
    }
}

static void init_membership(struct subject *subject, const struct membership *membership) {
    subject->dress = membership->dress;
    subject->inradius = membership->inradius;
    subject->hidden = subject->hidden || membership->leader != subject->node->slot;
    subject->pressed = membership->pressed;
    subject->pressed_edges = membership->pressed_edges;
    const struct fusion *fusion = membership->fusion;
    if (fusion) {
        subject->fusion = fusion;
        pel_box box = membership->box;
        subject->edges = (struct edges){box.x0, box.y0, box.x1, box.y1};
        pel_shape_of_box(&subject->shape, box);
        subject->shape.outline.kind = OUTLINE_FUSED;
        subject->shape.outline.key.id = hash_bytes(0, fusion, sizeof *fusion);
    }
}

void pel_subject_init(struct subject *subject, const pel_node *node, const struct view *view,
                      struct placement placement, const struct membership *membership) {
    struct edges edges = pel_device_edges(node, placement);
    *subject = (struct subject){
        .node = node,
        .dress = node,
        .view = view,
        .scale = placement.scale,
        .edges = edges,
        .pressed = node,
        .pressed_edges = edges,
    };
    bool has_area =
        pel_node_shape(node, pel_subject_outline_edges(subject), placement.scale, &subject->shape);
    subject->inradius = rounded_inradius(&subject->shape.rounded);
    subject->hidden =
        node_hidden(node) || (!has_area && (node->type != PEL_NODE_GROUP || node->clip));
    if (membership && membership->dress) {
        init_membership(subject, membership);
    }
    if (node_is_pane(node)) {
        init_pane(subject);
    }
    /* What the limit on places has cut down to a sliver has no field. */
    if (node_has_field(node) && subject->inradius > 0.25F) {
        init_field(subject);
    }
}

bool pel_subject_shape_at(const struct subject *subject, struct edges edges, struct shape *shape) {
    const struct rounded *own = &subject->shape.rounded;
    const double radii[4] = {own->radii[0], own->radii[1], own->radii[2], own->radii[3]};
    bool has_area = pel_shape_init(shape, edges, radii, own->power);
    shape->outline = subject->shape.outline;
    return has_area;
}
