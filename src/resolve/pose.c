/* Looks that are turned or tilted, and the spaces of nodes that are drawn upright first. */
#include "resolve/resolve.h"
#include "scene/image.h"

enum {
    /* Floats place the texels of a picture with a longer side too coarsely. */
    LONGEST_SAMPLED = 1 << 16,
    /* A space is moved by multiples of this, to keep what is on screen near its middle. */
    SPACE_STEP = SPACE_SIDE / 4,
    /* Pixels that snapping and the rounding of a shadow's tail may add to an extent, and one that
     * stays clear. */
    SPACE_MARGIN = 5
};

static void store_floats(float floats[9], struct matrix matrix) {
    for (size_t i = 0; i < COUNT_OF(matrix.at); i++) {
        /* Adding zero makes -0 into 0, so that equal looks have equal bytes. */
        floats[i] = (float)clamp_double(matrix.at[i], -1e24, 1e24) + 0.0F;
    }
}

/* From the screen to upright pixels, with a W of 1 at the node's origin. Returns false if the node
 * is seen edge on. */
static bool unposing(const struct placed_node *placed, struct matrix *back) {
    struct matrix pose = placed->pose ? *placed->pose : matrix_moving(0, 0);
    pel_point origin = placed->node->details->pose.origin;
    struct edges edges = placed->edges;
    double depth = fabs(matrix_row(&pose, 2, edges.x0 + origin.x * edges_length(edges, 0),
                                   edges.y0 + origin.y * edges_length(edges, 1)));
    for (size_t i = 0; i < COUNT_OF(pose.at) && depth > 0; i++) {
        pose.at[i] /= depth;
    }
    return pel_matrix_invert(&pose, back);
}

static bool is_affine(const struct matrix *matrix) {
    return matrix->at[6] == 0 && matrix->at[7] == 0;
}

static bool is_rigid(const struct matrix *matrix) {
    const double *at = matrix->at;
    const double rounding = 1e-6;
    return is_affine(matrix) && at[8] > 0 && fabs(at[0] * at[0] + at[3] * at[3] - 1) < rounding &&
           fabs(at[1] * at[1] + at[4] * at[4] - 1) < rounding &&
           fabs(at[0] * at[1] + at[3] * at[4]) < rounding;
}

/* Makes a projection's matrix. `texels` goes from the screen to texels that are centred on whole
 * numbers. */
static void set_texels(struct posed *posed, struct matrix texels, bool filtered) {
    const double fine = 1 << SHIFT_BITS;
    struct matrix sixteenths =
        matrix_placing(fine, fine, PROJECTION_BIAS + 0.5, PROJECTION_BIAS + 0.5);
    store_floats(posed->to_texels,
                 pel_matrix_chain(pel_matrix_chain(matrix_moving(0.5, 0.5), texels), sixteenths));
    posed->shrinks =
        filtered &&
        (!is_affine(&texels) || pel_stretching_at(posed->to_texels, 0, 0).lengths[0] > PLAIN_STEP);
}

/* From upright places to the texels of two mappings. */
static struct matrix mapping_matrix(const struct mapping axes[2]) {
    double steps[2];
    double starts[2];
    for (int axis = 0; axis < 2; axis++) {
        steps[axis] = (double)axes[axis].step / RAMP_ONE;
        starts[axis] = (double)axes[axis].start / RAMP_ONE - 0.5 / POSITION_ONE - steps[axis] / 2;
    }
    return matrix_placing(steps[0], steps[1], starts[0], starts[1]);
}

static struct matrix gradient_matrix(const struct gradient_paint *gradient) {
    double x = (double)gradient->step_x / RAMP_ONE;
    double y = (double)gradient->step_y / RAMP_ONE;
    return (struct matrix){
        {x, y, (double)gradient->start / RAMP_ONE - (x + y) / 2, 0, 0, 0, 0, 0, 1}};
}

/* Moves a look's shape into `posed`, and leaves in its place the box around it on screen. */
static void pose_shape(struct look *look, const struct matrix *back) {
    struct posed *posed = &look->posed;
    pel_box upright = look->shape.box;
    posed->upright = look->shape;
    store_floats(posed->to_upright,
                 pel_matrix_chain(*back, matrix_moving(-upright.x0, -upright.y0)));
    posed->rigid = is_rigid(back);
    pel_shape_of_box(&look->shape,
                     pel_posed_to_screen(
                         posed, box_grow(upright, posed->upright.outline.kind == OUTLINE_FIELD)));
    look->shape.outline.kind = OUTLINE_POSED;
    posed->strip_rows = box_width(look->shape.box) < 16 * STRIP_ROWS ? STRIP_ROWS / 2 : STRIP_ROWS;
    look->opaque = box_contains(look->opaque, upright) ? BOX_ALL : BOX_NONE;
}

void pel_resolve_pose(const struct placed_node *placed, struct look *look) {
    struct matrix back;
    if (box_empty(look->shape.box) || !unposing(placed, &back)) {
        memset(&look->shape, 0, sizeof look->shape);
        return;
    }
    if (look->paint == PAINT_SHADOW && !box_empty(look->shadow.hole)) {
        /* The hole is the box that the node's body gets. */
        const struct shape own = look->shape;
        look->shape = placed->shape;
        pose_shape(look, &back);
        look->shadow.hole = look->shape.box;
        look->shape = own;
    }
    pose_shape(look, &back);
    if (look->paint == PAINT_IMAGE) {
        set_texels(&look->posed, pel_matrix_chain(back, mapping_matrix(look->image.axes)),
                   !look->image.nearest);
        look->image.aligned = BOX_NONE;
        look->image.opaque = look->opaque;
    } else if (look->paint == PAINT_SHADOW) {
        set_texels(&look->posed, pel_matrix_chain(back, mapping_matrix(look->shadow.axes)), false);
    } else if (look->paint == PAINT_GRADIENT) {
        set_texels(&look->posed, pel_matrix_chain(back, gradient_matrix(&look->gradient)), false);
    }
}

/* Spaces */

/* How often a texture has to be halved for taps to do the rest, at the node's origin. */
static int32_t halvings_needed(const struct placed_node *placed, const struct matrix *back) {
    pel_point origin = placed->node->details->pose.origin;
    double x = placed->edges.x0 + origin.x * edges_length(placed->edges, 0);
    double y = placed->edges.y0 + origin.y * edges_length(placed->edges, 1);
    if (!placed->pose || !pel_matrix_apply(placed->pose, &x, &y)) {
        return 0;
    }
    struct posed posed;
    set_texels(&posed, pel_matrix_chain(*back, matrix_moving(-placed->edges.x0, -placed->edges.y0)),
               false);
    struct stretching stretching =
        pel_stretching_at(posed.to_texels, (float)clamp_double(x, -SHAPE_LIMIT, SHAPE_LIMIT),
                          (float)clamp_double(y, -SHAPE_LIMIT, SHAPE_LIMIT));
    float excess = max_float(stretching.lengths[0] / 8, stretching.lengths[1] / 3);
    int32_t level = 0;
    while (excess > (float)(1 << level) && level < FILTER_MAX_LEVEL) {
        level++;
    }
    return level;
}

/* Whether a picture can be sampled as it lies. One that is shrunk is averaged upright first. */
NEVER_INLINE bool is_sampled_directly(const struct placed_node *placed) {
    struct look look;
    memset(&look, 0, sizeof look);
    look.shape = placed->shape;
    pel_resolve_image(placed, &look);
    const struct image_paint *image = &look.image;
    struct matrix back;
    if (look.paint != PAINT_IMAGE || !unposing(placed, &back)) {
        return true;
    }
    return !image_shrinks(image) && !image_halved(image) &&
           max_int(image->axes[0].size, image->axes[1].size) <= LONGEST_SAMPLED &&
           (box_empty(image->opaque) || box_contains(image->opaque, look.shape.box)) &&
           (image->nearest || halvings_needed(placed, &back) == 0);
}

bool pel_needs_space(const struct placed_node *placed) {
    const pel_node *node = placed->node;
    bool blurred = node->details->content_blur > 0;
    if (node_has_panes(node) || (!placed->pose && !blurred)) {
        return false;
    }
    return blurred || node->type == PEL_NODE_GROUP || node_has_field(node) ||
           (node->type == PEL_NODE_IMAGE && !box_empty(placed->shape.box) &&
            !is_sampled_directly(placed));
}

/* Where the corner of a node's rect lies outside its space. */
static double corner_outside(const struct placed_node *placed, struct placement outside, int axis) {
    double place = edges_start(pel_node_rect_edges(placed->node, outside), axis);
    place = clamp_double(place, -SHAPE_LIMIT, SHAPE_LIMIT);
    return placed->node->snap ? round_int(place) : place;
}

/* And within it. That does not follow the node as it moves, so nothing has to be drawn again; but a
 * long page is moved on in steps. */
static double corner_inside(const struct placed_node *placed, struct placement outside, int axis) {
    double middle[2] = {placed->view->size[0] / 2.0, placed->view->size[1] / 2.0};
    struct matrix back;
    if (!unposing(placed, &back) || !is_rigid(&back) ||
        !pel_matrix_apply(&back, &middle[0], &middle[1]) || placed->space != 0) {
        return SPACE_SIDE / 2.0;
    }
    double distance = clamp_double(middle[axis] - corner_outside(placed, outside, axis),
                                   -SHAPE_LIMIT, SHAPE_LIMIT);
    return SPACE_SIDE / 2.0 - (double)SPACE_STEP * round_int(distance / SPACE_STEP);
}

struct placement pel_placement_in_space(const struct placed_node *placed,
                                        struct placement outside) {
    pel_rect rect = placed->node->rect;
    return (struct placement){corner_inside(placed, outside, 0) - rect.x * outside.scale,
                              corner_inside(placed, outside, 1) - rect.y * outside.scale,
                              outside.scale};
}

static struct filter space_filter(const struct placed_node *placed, const struct matrix *back) {
    double sigma = placed_length(placed, placed->node->details->content_blur);
    struct filter blur = pel_filter_for(sigma, sigma, 0, placed->view->abilities->coarseness);
    int32_t level = halvings_needed(placed, back);
    return level > blur.level[0] ? (struct filter){.level = {level, level}} : blur;
}

/* Such a node, as a watch hand may be, draws only where its path goes. */
static bool is_bare_path(const struct placed_node *placed) {
    const struct outline *outline = &placed->shape.outline;
    return placed->node->type != PEL_NODE_GROUP && placed->node->details->shadow.color.a == 0 &&
           outline->kind == OUTLINE_FIELD && field_is_path(&outline->key);
}

bool pel_resolve_space(const struct placed_node *placed, struct placement outside, pel_box extent,
                       struct look *look) {
    struct matrix back;
    memset(look, 0, sizeof *look);
    if (placed->hidden || !unposing(placed, &back)) {
        return false;
    }
    const struct filter filter = space_filter(placed, &back);
    struct placement inside = pel_placement_in_space(placed, outside);
    double shift[2];
    for (int axis = 0; axis < 2; axis++) {
        shift[axis] = corner_inside(placed, outside, axis) - corner_outside(placed, outside, axis);
    }
    struct matrix placing = matrix_placing(inside.scale, inside.scale, inside.x, inside.y);
    pel_box content = pel_matrix_box(&placing, extent);
    if (is_bare_path(placed)) {
        pel_box ink =
            pel_field_ink(&placed->shape.outline.key, pel_node_field_source(placed->node).path);
        placing = matrix_moving(shift[0], shift[1]);
        content = pel_matrix_box(&placing, pel_field_box_shown(placed, look, ink));
    }
    int32_t taps = is_rigid(&back) ? 0 : TAP_REACH << filter.level[0];
    content = box_grow(content, SPACE_MARGIN + pel_filter_reach(&filter) + taps);
    pel_shape_of_box(&look->shape, box_intersect(content, (pel_box){0, 0, SPACE_SIDE, SPACE_SIDE}));
    back = pel_matrix_chain(back, matrix_moving(shift[0], shift[1]));
    look->opacity = unit_to_byte(placed->opacity);
    look->opaque = look->opacity == 255 ? BOX_ALL : BOX_NONE;
    pose_shape(look, &back);
    double per_texel = 1.0 / (1 << filter.level[0]);
    set_texels(&look->posed,
               pel_matrix_chain(back, matrix_placing(per_texel, per_texel, -0.5, -0.5)), true);
    look->paint = PAINT_SPACE;
    look->clipped = true;
    look->space.filter = filter;
    look->shape.space = placed->space;
    look->bounds = box_intersect(look->shape.box, view_box(placed->view));
    look->opaque = box_intersect(look->opaque, look->bounds);
    if (box_empty(look->bounds)) {
        memset(look, 0, sizeof *look);
        return false;
    }
    return true;
}
