/* The setters of nodes. */
#include <float.h>
#include <string.h>

#include "base/box.h"
#include "scene/image.h"
#include "scene/node.h"
#include "scene/style.h"

enum {
    GROUPS = 1 << PEL_NODE_GROUP,
    RECTS = 1 << PEL_NODE_RECT,
    IMAGES = 1 << PEL_NODE_IMAGE,
    PANES = 1 << PEL_NODE_BLUR | 1 << PEL_NODE_GLASS,
    ALL = GROUPS | RECTS | IMAGES | PANES
};

static bool is_length(float value) {
    return value >= 0 && value <= FLT_MAX;
}

static bool is_point(pel_point point) {
    return isfinite(point.x) && isfinite(point.y);
}

static bool is_rect(pel_rect rect) {
    return isfinite(rect.x) && isfinite(rect.y) && isfinite(rect.width) && isfinite(rect.height);
}

static pel_status number_status(bool valid) {
    return valid ? PEL_OK : PEL_ERROR_NUMBER;
}

static pel_status argument_status(bool valid) {
    return valid ? PEL_OK : PEL_ERROR_ARGUMENT;
}

/* `verdict` is what was found of the value. */
static pel_status check_edit(const pel_node *node, unsigned types, pel_status verdict) {
    if (!node) {
        return PEL_ERROR_ARGUMENT;
    }
    if (!(types & 1U << node->type)) {
        return PEL_ERROR_NODE_TYPE;
    }
    return verdict == PEL_OK ? scene_editable(node->scene) : verdict;
}

static pel_status set_member(pel_node *node, unsigned types, pel_status verdict, size_t offset,
                             const void *value, size_t size) {
    pel_status status = check_edit(node, types, verdict);
    if (status == PEL_OK && !same_bytes((char *)node + offset, value, size)) {
        memcpy((char *)node + offset, value, size);
        pel_scene_touch(node->scene, node->slot);
    }
    return status;
}

#define SET(node, types, verdict, member, value)                                                   \
    set_member(node, types, verdict, offsetof(pel_node, member), &(value), sizeof(value))

pel_status pel_node_set_rect(pel_node *node, pel_rect rect) {
    return SET(node, ALL, number_status(is_rect(rect)), rect, rect);
}

pel_rect pel_node_rect(const pel_node *node) {
    return node ? node->rect : (pel_rect){0, 0, 0, 0};
}

pel_status pel_node_set_snap(pel_node *node, bool snap) {
    return SET(node, ALL, PEL_OK, snap, snap);
}

pel_status pel_node_set_radius(pel_node *node, float radius) {
    return pel_node_set_radii(node, radius, radius, radius, radius);
}

pel_status pel_node_set_radii(pel_node *node, float top_left, float top_right, float bottom_right,
                              float bottom_left) {
    const float radii[4] = {top_left, top_right, bottom_right, bottom_left};
    bool valid = is_length(top_left) && is_length(top_right) && is_length(bottom_right) &&
                 is_length(bottom_left);
    return SET(node, ALL, number_status(valid), radii, radii);
}

pel_status pel_node_set_opacity(pel_node *node, float opacity) {
    float clamped = clamp_float(opacity, 0, 1);
    return SET(node, ALL, number_status(isfinite(opacity)), opacity, clamped);
}

pel_status pel_node_set_visible(pel_node *node, bool visible) {
    return SET(node, ALL, PEL_OK, visible, visible);
}

pel_status pel_node_set_hittable(pel_node *node, bool hittable) {
    pel_status status = check_edit(node, ALL, PEL_OK);
    if (status == PEL_OK) {
        node->hittable = hittable;
    }
    return status;
}

pel_status pel_node_set_shadow(pel_node *node, float sigma, pel_point offset, pel_color color) {
    bool valid = is_length(sigma) && is_point(offset) && color_accept(&color);
    struct node_shadow shadow = {sigma, offset, color};
    return SET(node, ALL, number_status(valid), shadow, shadow);
}

pel_status pel_node_set_border(pel_node *node, float width, pel_color color) {
    bool valid = is_length(width) && color_accept(&color);
    struct node_border border = {width, color};
    return SET(node, ALL, number_status(valid), border, border);
}

pel_status pel_node_set_clip(pel_node *group, bool clip) {
    return SET(group, GROUPS, PEL_OK, clip, clip);
}

pel_status pel_node_set_scale(pel_node *group, float scale) {
    return SET(group, GROUPS, number_status(is_length(scale)), scale, scale);
}

pel_status pel_node_set_shared_backdrop(pel_node *group, bool shared) {
    return SET(group, GROUPS, PEL_OK, shared_backdrop, shared);
}

pel_status pel_node_set_color(pel_node *rect, pel_color color) {
    pel_status verdict = number_status(color_accept(&color));
    pel_status status = SET(rect, RECTS, verdict, color, color);
    if (status == PEL_OK && rect->gradient.stops) {
        pel_node_drop_gradient(rect);
        pel_scene_touch(rect->scene, rect->slot);
    }
    return status;
}

static struct gradient_stop stop_at(const float *offsets, const pel_color *colors, size_t count,
                                    size_t index) {
    float even = (float)index / (float)max_size(count - 1, 1);
    return (struct gradient_stop){offsets ? offsets[index] : even, colors[index]};
}

static pel_status check_stops(const float *offsets, const pel_color *colors, size_t count) {
    if (!colors || count == 0) {
        return PEL_ERROR_ARGUMENT;
    }
    if (count > PEL_MAX_GRADIENT_STOPS) {
        return PEL_ERROR_LIMIT;
    }
    float least = 0;
    for (size_t i = 0; i < count; i++) {
        struct gradient_stop stop = stop_at(offsets, colors, count, i);
        if (!(stop.offset >= least && stop.offset <= 1) || !color_accept(&stop.color)) {
            return PEL_ERROR_NUMBER;
        }
        least = stop.offset;
    }
    return PEL_OK;
}

pel_status pel_node_set_gradient(pel_node *rect, pel_point from, pel_point to, const float *offsets,
                                 const pel_color *colors, size_t count) {
    pel_status verdict =
        is_point(from) && is_point(to) ? check_stops(offsets, colors, count) : PEL_ERROR_NUMBER;
    pel_status status = check_edit(rect, RECTS, verdict);
    if (status != PEL_OK) {
        return status;
    }
    struct node_gradient *gradient = &rect->gradient;
    bool changed = count != gradient->count;
    if (changed) {
        struct gradient_stop *stops = pel_heap_zeroed(&rect->scene->heap, count * sizeof *stops);
        if (!stops) {
            return PEL_ERROR_MEMORY;
        }
        pel_node_drop_gradient(rect);
        gradient->stops = stops;
        gradient->count = count;
    }
    for (size_t i = 0; i < count; i++) {
        struct gradient_stop stop = stop_at(offsets, colors, count, i);
        color_accept(&stop.color);
        changed = changed || !same_bytes(&stop, &gradient->stops[i], sizeof stop);
        gradient->stops[i] = stop;
    }
    if (changed) {
        gradient->id = scene_next_id(rect->scene);
        pel_scene_touch(rect->scene, rect->slot);
    }
    SET(rect, RECTS, PEL_OK, gradient.from, from);
    return SET(rect, RECTS, PEL_OK, gradient.to, to);
}

static pel_status set_content(pel_node *node, unsigned types, struct shared *shared) {
    bool foreign = node && shared && shared->scene != node->scene;
    pel_status status = check_edit(node, types, argument_status(!foreign));
    if (status == PEL_OK && node->content.shared != shared) {
        pel_use_set(&node->content, node->slot, shared);
        pel_scene_touch(node->scene, node->slot);
    }
    return status;
}

pel_status pel_node_set_image(pel_node *node, pel_image *image) {
    return set_content(node, IMAGES, image ? &image->shared : NULL);
}

pel_status pel_node_set_style(pel_node *pane, pel_style *style) {
    return set_content(pane, PANES, style ? &style->shared : NULL);
}

pel_status pel_node_set_crop(pel_node *node, pel_rect crop) {
    return SET(node, IMAGES, number_status(is_rect(crop)), crop, crop);
}

pel_status pel_node_set_transform(pel_node *node, pel_transform transform) {
    return SET(node, IMAGES, argument_status(transform_valid(transform)), transform, transform);
}

pel_status pel_node_set_fit(pel_node *node, pel_fit fit) {
    return SET(node, IMAGES, argument_status((unsigned)fit <= PEL_FIT_CONTAIN), fit, fit);
}

pel_status pel_node_set_filter(pel_node *node, pel_filter filter) {
    pel_status verdict = argument_status((unsigned)filter <= PEL_FILTER_NEAREST);
    return SET(node, IMAGES, verdict, filter, filter);
}
