/* The setters of nodes. */
#include "base/argument.h"
#include "base/box.h"
#include "scene/image.h"
#include "scene/path.h"
#include "scene/setter.h"
#include "scene/style.h"

pel_status pel_node_set_rect(pel_node *node, pel_rect rect) {
    return SET(node, ALL, number_status(is_rect(rect)), rect, rect);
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
    struct node_shadow shadow = {sigma, offset, color, node ? node->details->shadow.spread : 0};
    return SET_DETAIL(node, ALL, number_status(valid), shadow, shadow);
}

pel_status pel_node_set_shadow_spread(pel_node *node, float spread) {
    return SET_DETAIL(node, ALL, number_status(isfinite(spread)), shadow.spread, spread);
}

pel_status pel_node_set_border(pel_node *node, float width, pel_color color) {
    bool valid = is_length(width) && color_accept(&color);
    struct node_border border = {width, color};
    return SET_DETAIL(node, ALL, number_status(valid), border, border);
}

pel_status pel_node_set_clip(pel_node *group, bool clip) {
    return SET_DETAIL(group, GROUPS, PEL_OK, clip, clip);
}

pel_status pel_node_set_scale(pel_node *group, float scale) {
    return SET_DETAIL(group, GROUPS, number_status(is_length(scale)), scale, scale);
}

pel_status pel_node_set_shared_backdrop(pel_node *group, bool shared) {
    return SET_DETAIL(group, GROUPS, PEL_OK, shared_backdrop, shared);
}

pel_status pel_node_set_color(pel_node *rect, pel_color color) {
    pel_status verdict = number_status(color_accept(&color));
    pel_status status = SET(rect, RECTS, verdict, color, color);
    if (status == PEL_OK && rect->details->gradient.stops) {
        pel_node_drop_gradient(rect);
        pel_scene_touch(rect->scene, rect->slot);
    }
    return status;
}

pel_status pel_node_set_auto_color(pel_node *rect, bool automatic) {
    return SET_DETAIL(rect, RECTS, PEL_OK, auto_color, automatic);
}

static struct gradient_stop stop_at(const float *offsets, const pel_color *colors, size_t count,
                                    size_t index) {
    float even = (float)index / (float)max_size(count - 1, 1);
    return (struct gradient_stop){offsets ? offsets[index] : even, colors[index]};
}

static pel_status check_stops(const float *offsets, const pel_color *colors, size_t count) {
    if (!colors || count == 0) {
        return colors ? refuse("count", "is 0") : REFUSE_NULL(colors);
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
    struct node_details *details = pel_node_own_details(rect);
    if (!details) {
        return PEL_ERROR_MEMORY;
    }
    struct node_gradient *gradient = &details->gradient;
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
    SET_DETAIL(rect, RECTS, PEL_OK, gradient.from, from);
    return SET_DETAIL(rect, RECTS, PEL_OK, gradient.to, to);
}

pel_status pel_node_set_image(pel_node *node, pel_image *image) {
    return USE(node, IMAGES, PEL_OK, content, image, "image");
}

pel_status pel_node_set_style(pel_node *node, pel_style *style) {
    return USE(node, GROUPS | PANES, PEL_OK, content, style, "style");
}

pel_status pel_node_set_crop(pel_node *node, pel_rect crop) {
    return SET_DETAIL(node, IMAGES, number_status(is_rect(crop)), crop, crop);
}

pel_status pel_node_set_transform(pel_node *node, pel_transform transform) {
    return SET_DETAIL(node, IMAGES, enumerator_status(transform_valid(transform), "transform"),
                      transform, transform);
}

pel_status pel_node_set_fit(pel_node *node, pel_fit fit) {
    return SET_DETAIL(node, IMAGES, enumerator_status((unsigned)fit <= PEL_FIT_CONTAIN, "fit"), fit,
                      fit);
}

pel_status pel_node_set_filter(pel_node *node, pel_filter filter) {
    pel_status verdict = enumerator_status((unsigned)filter <= PEL_FILTER_NEAREST, "filter");
    return SET_DETAIL(node, IMAGES, verdict, filter, filter);
}

pel_status pel_node_set_moving(pel_node *node, bool moving) {
    return SET_DETAIL(node, ALL, PEL_OK, moving, moving);
}

pel_status pel_node_set_corner_power(pel_node *node, float power) {
    return SET_DETAIL(node, ALL, number_status(power >= 2 && power <= 16), corner_power, power);
}

pel_status pel_node_set_path(pel_node *node, pel_path *path, pel_point size) {
    bool valid = is_length(size.x) && is_length(size.y) && (size.x > 0) == (size.y > 0);
    pel_status status = USE(node, ALL, number_status(valid), path, path, "path");
    if (status != PEL_OK) {
        return status;
    }
    return SET_DETAIL(node, ALL, PEL_OK, path_box, size);
}

pel_status pel_node_set_mask(pel_node *node, pel_image *mask) {
    return USE(node, ALL, PEL_OK, mask, mask, "mask");
}

pel_status pel_node_set_merge(pel_node *group, float width) {
    return SET_DETAIL(group, GROUPS, number_status(is_length(width)), merge, width);
}

pel_status pel_node_set_press(pel_node *glass, pel_point point, float amount) {
    struct node_press press = {point, clamp_float(amount, 0, 1)};
    return SET_DETAIL(glass, GLASSES, number_status(is_point(point) && isfinite(amount)), press,
                      press);
}

pel_status pel_node_set_materialize(pel_node *pane, float amount) {
    float clamped = clamp_float(amount, 0, 1);
    return SET_DETAIL(pane, PANES, number_status(isfinite(amount)), materialize, clamped);
}

pel_status pel_node_set_contained(pel_node *pane, bool contained) {
    return SET_DETAIL(pane, PANES, PEL_OK, contained, contained);
}

pel_status pel_node_set_progression(pel_node *blur, pel_progression progression, pel_point from,
                                    pel_point to) {
    struct node_progression given = {progression, from, to};
    pel_status verdict = (unsigned)progression <= PEL_PROGRESSION_RADIAL
                             ? number_status(is_point(from) && is_point(to))
                             : REFUSE_UNKNOWN(progression);
    return SET_DETAIL(blur, BLURS, verdict, progression, given);
}
