/* Where each element lies at the present time. That gives a rect to those that have none, and says
 * which can be seen, since only those need their pixels in memory. */
#include "element.h"
#include "sources.h"

#include <math.h>

enum {
    /* Device pixels around the view. An image is then ready a little before it slides in. */
    VIEW_MARGIN = 64,
    /* No shadow shows beyond this many sigmas. */
    SHADOW_SIGMAS = 4,
};

static bool has_area(pel_rect rect) {
    return rect.width > 0 && rect.height > 0;
}

static struct bounds bounds_of(pel_rect rect, const struct space *space) {
    const double left = space->x + (rect.x * space->scale);
    const double top = space->y + (rect.y * space->scale);
    return (struct bounds){left, top, left + (rect.width * space->scale),
                           top + (rect.height * space->scale)};
}

static bool is_in_view(const struct element *element, const struct space *space) {
    if (space->hidden || element->opacity == 0 || !has_area(element->rect)) {
        return false;
    }
    if (element_is_posed(element)) {
        return true;
    }
    double margin = VIEW_MARGIN + (space->scale * SHADOW_SIGMAS * element->content_blur);
    if (element->has_shadow) {
        const pel_point offset = element->shadow.offset;
        margin += space->scale *
                  ((SHADOW_SIGMAS * element->shadow.sigma) + fmaxf(element->shadow.spread, 0) +
                   fmaxf(fabsf(offset.x), fabsf(offset.y)));
    }
    const struct bounds bounds = bounds_of(element->rect, space);
    const struct bounds *view = &space->view;
    return bounds.right + margin > view->left && bounds.left - margin < view->right &&
           bounds.bottom + margin > view->top && bounds.top - margin < view->bottom;
}

/* A group that does not clip keeps its corner where it is, since its children are measured from
 * there. */
static pel_rect filling_rect(const struct element *element, pel_rect area) {
    if (element->type == ELEMENT_GROUP && !element->clips) {
        return (pel_rect){0, 0, area.x + area.width, area.y + area.height};
    }
    return area;
}

static float divided(double length, double scale) {
    return scale > 0 ? (float)CLAMP(length / scale, -LARGEST_NUMBER, LARGEST_NUMBER) : 0;
}

static struct space space_within(const struct element *group, const struct space *outer) {
    const pel_rect rect = group->rect;
    const struct bounds bounds = bounds_of(rect, outer);
    const bool has_own_area = has_area(rect) && (group->has_rect || group->clips);
    const pel_rect area = has_own_area ? rect : outer->area;
    struct space inner = {
        .x = bounds.left,
        .y = bounds.top,
        .scale = fmin(outer->scale * group->scale, LARGEST_NUMBER),
        .area = {divided(area.x - rect.x, group->scale), divided(area.y - rect.y, group->scale),
                 divided(area.width, group->scale), divided(area.height, group->scale)},
        .view = outer->view,
        .hidden = outer->hidden || group->opacity == 0 || group->scale == 0 ||
                  (group->clips && !is_in_view(group, outer)),
    };
    /* A pose may bring any of the children into view. */
    const double beyond =
        element_is_posed(group) ? INFINITY : outer->scale * SHADOW_SIGMAS * group->content_blur;
    inner.view = (struct bounds){inner.view.left - beyond, inner.view.top - beyond,
                                 inner.view.right + beyond, inner.view.bottom + beyond};
    if (group->clips) {
        inner.view = (struct bounds){
            fmax(inner.view.left, bounds.left), fmax(inner.view.top, bounds.top),
            fmin(inner.view.right, bounds.right), fmin(inner.view.bottom, bounds.bottom)};
    }
    return inner;
}

/* Of an image node's picture, as reel_want takes it. */
static pel_point drawn_size(const struct element *element, const struct space *space) {
    if (element->image.has_crop || element->image.is_nearest || element->pose.has_matrix) {
        return FULL_SIZE;
    }
    const float width = (float)(element->rect.width * space->scale);
    const float height = (float)(element->rect.height * space->scale);
    return element->image.is_sideways ? (pel_point){height, width} : (pel_point){width, height};
}

static bool place(struct element *element, struct problem *problem) {
    const struct space *space = &element->parent->inner;
    if (!element->has_rect &&
        !succeeded(element_set_rect(element, filling_rect(element, space->area)), "place a node",
                   problem)) {
        return false;
    }
    if (element->type == ELEMENT_GROUP) {
        element->inner = space_within(element, space);
    }
    const bool shown = is_in_view(element, space);
    if (shown) {
        reel_want(element->reel, drawn_size(element, space));
        reel_want(element->mask, FULL_SIZE);
    }
    if (shown || element->type == ELEMENT_GROUP) {
        overlong_warn(element, space->scale);
    }
    return !element->label || label_refresh(element, space, shown, problem);
}

bool layout_update(struct scene_file *file, double time_ms, struct problem *problem) {
    struct element *root = g_ptr_array_index(file->elements, 0);
    root->inner = (struct space){
        .scale = file->scale,
        .area = {0, 0, file->size.x, file->size.y},
        .view = {0, 0, file->size.x * file->scale, file->size.y * file->scale},
    };
    for (guint i = 1; i < file->elements->len; i++) {
        struct element *element = g_ptr_array_index(file->elements, i);
        if (!succeeded(animation_seek(element, time_ms), "animate", problem) ||
            !place(element, problem)) {
            problem_prefix_line(problem, element->line);
            return false;
        }
    }
    return true;
}
