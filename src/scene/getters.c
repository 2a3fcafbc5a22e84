/* The getters of nodes. */
#include <pellucid/getters.h>

#include "scene/image.h"
#include "scene/node.h"
#include "scene/path.h"
#include "scene/style.h"

/* NULL reads as a node whose every property is zero. */
static const pel_node *readable(const pel_node *node) {
    static const struct node_details no_details;
    static const pel_node no_node = {.details = &no_details};
    return node ? node : &no_node;
}

static const struct node_details *details_of(const pel_node *node) {
    return readable(node)->details;
}

static void put_if_wanted(void *out, const void *value, size_t size) {
    if (out) {
        memcpy(out, value, size);
    }
}

pel_rect pel_node_rect(const pel_node *node) {
    return readable(node)->rect;
}

bool pel_node_snap(const pel_node *node) {
    return readable(node)->snap;
}

float pel_node_opacity(const pel_node *node) {
    return readable(node)->opacity;
}

bool pel_node_visible(const pel_node *node) {
    return readable(node)->visible;
}

bool pel_node_hittable(const pel_node *node) {
    return readable(node)->hittable;
}

float pel_node_radius(const pel_node *node) {
    return readable(node)->radii[0];
}

pel_color pel_node_color(const pel_node *rect) {
    return readable(rect)->color;
}

bool pel_node_moving(const pel_node *node) {
    return details_of(node)->moving;
}

float pel_node_shadow_sigma(const pel_node *node) {
    return details_of(node)->shadow.sigma;
}

pel_point pel_node_shadow_offset(const pel_node *node) {
    return details_of(node)->shadow.offset;
}

pel_color pel_node_shadow_color(const pel_node *node) {
    return details_of(node)->shadow.color;
}

float pel_node_shadow_spread(const pel_node *node) {
    return details_of(node)->shadow.spread;
}

float pel_node_border_width(const pel_node *node) {
    return details_of(node)->border.width;
}

pel_color pel_node_border_color(const pel_node *node) {
    return details_of(node)->border.color;
}

float pel_node_corner_power(const pel_node *node) {
    return details_of(node)->corner_power;
}

pel_point pel_node_path_box(const pel_node *node) {
    return details_of(node)->path_box;
}

float pel_node_stroke(const pel_node *node) {
    return details_of(node)->stroke;
}

pel_fill_rule pel_node_fill_rule(const pel_node *node) {
    return details_of(node)->fill_rule;
}

float pel_node_rotate(const pel_node *node) {
    return details_of(node)->pose.rotate;
}

pel_point pel_node_tilt(const pel_node *node) {
    return details_of(node)->pose.tilt;
}

float pel_node_perspective(const pel_node *node) {
    return details_of(node)->pose.perspective;
}

pel_point pel_node_origin(const pel_node *node) {
    return details_of(node)->pose.origin;
}

float pel_node_content_blur(const pel_node *node) {
    return details_of(node)->content_blur;
}

bool pel_node_clip(const pel_node *group) {
    return details_of(group)->clip;
}

float pel_node_scale(const pel_node *group) {
    return details_of(group)->scale;
}

bool pel_node_shared_backdrop(const pel_node *group) {
    return details_of(group)->shared_backdrop;
}

float pel_node_merge(const pel_node *group) {
    return details_of(group)->merge;
}

bool pel_node_auto_color(const pel_node *rect) {
    return details_of(rect)->auto_color;
}

pel_rect pel_node_crop(const pel_node *node) {
    return details_of(node)->crop;
}

pel_transform pel_node_transform(const pel_node *node) {
    return details_of(node)->transform;
}

pel_fit pel_node_fit(const pel_node *node) {
    return details_of(node)->fit;
}

pel_filter pel_node_filter(const pel_node *node) {
    return details_of(node)->filter;
}

float pel_node_press(const pel_node *glass) {
    return details_of(glass)->press.amount;
}

pel_point pel_node_press_point(const pel_node *glass) {
    return details_of(glass)->press.point;
}

float pel_node_materialize(const pel_node *pane) {
    return details_of(pane)->materialize;
}

bool pel_node_contained(const pel_node *pane) {
    return details_of(pane)->contained;
}

void pel_node_radii(const pel_node *node, float radii[4]) {
    put_if_wanted(radii, readable(node)->radii, sizeof node->radii);
}

void pel_node_matrix(const pel_node *node, float matrix[9]) {
    const struct node_pose *pose = &details_of(node)->pose;
    put_if_wanted(matrix, pose->matrix, sizeof pose->matrix);
}

size_t pel_node_gradient(const pel_node *rect, pel_point *from, pel_point *to, float *offsets,
                         pel_color *colors, size_t capacity) {
    const struct node_gradient *gradient = &details_of(rect)->gradient;
    put_if_wanted(from, &gradient->from, sizeof *from);
    put_if_wanted(to, &gradient->to, sizeof *to);
    for (size_t i = 0; i < min_size(gradient->count, capacity); i++) {
        if (offsets) {
            offsets[i] = gradient->stops[i].offset;
        }
        if (colors) {
            colors[i] = gradient->stops[i].color;
        }
    }
    return gradient->count;
}

pel_progression pel_node_progression(const pel_node *blur, pel_point *from, pel_point *to) {
    const struct node_progression *progression = &details_of(blur)->progression;
    put_if_wanted(from, &progression->from, sizeof *from);
    put_if_wanted(to, &progression->to, sizeof *to);
    return progression->kind;
}

pel_sampling pel_node_sampling(const pel_node *node, float *fraction) {
    const struct sampling *sampling = &details_of(node)->sampling;
    put_if_wanted(fraction, &sampling->fraction, sizeof *fraction);
    return sampling->mode;
}

pel_image *pel_node_image(const pel_node *node) {
    return readable(node)->type == PEL_NODE_IMAGE ? image_in_use(&node->details->content) : NULL;
}

pel_style *pel_node_style(const pel_node *node) {
    return readable(node)->type == PEL_NODE_IMAGE ? NULL : style_in_use(&details_of(node)->content);
}

pel_path *pel_node_path(const pel_node *node) {
    return path_in_use(&details_of(node)->path);
}

pel_image *pel_node_mask(const pel_node *node) {
    return image_in_use(&details_of(node)->mask);
}
