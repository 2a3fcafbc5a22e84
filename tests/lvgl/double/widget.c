/* The double's widgets. As in LVGL, a new position or size takes effect at the next layout. */
#include <stdlib.h>
#include <string.h>

#include "lvgl_private.h"

lv_obj_t *lv_obj_create(lv_obj_t *parent) {
    if (parent && parent->child_count == MOST_CHILDREN) {
        abort();
    }
    lv_display_t *display = parent ? parent->display : latest_display();
    lv_obj_t *widget = malloc(sizeof *widget);
    *widget = (lv_obj_t){
        .display = display, .parent = parent, .coords = display->area, .opacity = LV_OPA_COVER};
    if (parent) {
        widget->coords = (lv_area_t){0, 0, -1, -1};
        parent->children[parent->child_count++] = widget;
    }
    return widget;
}

void lv_screen_load(lv_obj_t *screen) {
    screen->display->screen = screen;
    lv_obj_invalidate(screen);
}

void lv_obj_move_to_index(lv_obj_t *widget, int32_t index) {
    lv_obj_t **children = widget->parent->children;
    for (int32_t at = lv_obj_get_index(widget); at != index;) {
        int32_t next = at < index ? at + 1 : at - 1;
        children[at] = children[next];
        children[next] = widget;
        at = next;
    }
    lv_obj_invalidate(widget);
}

/* Only for a widget with no children. */
void lv_obj_set_parent(lv_obj_t *widget, lv_obj_t *parent) {
    lv_obj_move_to_index(widget, widget->parent->child_count - 1);
    widget->parent->child_count--;
    widget->parent = parent;
    widget->display = parent->display;
    parent->children[parent->child_count++] = widget;
    lv_obj_invalidate(widget);
}

void lv_obj_delete(lv_obj_t *widget) {
    lv_obj_invalidate(widget);
    send_event(&widget->handlers, LV_EVENT_DELETE, NULL);
    for (int32_t i = widget->child_count; i-- > 0;) {
        lv_obj_delete(widget->children[i]);
    }
    if (widget->parent) {
        lv_obj_move_to_index(widget, widget->parent->child_count - 1);
        widget->parent->child_count--;
    }
    free(widget);
}

void lv_obj_update_layout(lv_obj_t *widget) {
    for (int32_t i = 0; i < widget->child_count; i++) {
        lv_obj_t *child = widget->children[i];
        lv_area_t coords = {0, 0, child->width - 1, child->height - 1};
        lv_area_move(&coords, widget->coords.x1 + widget->scroll_x + child->x,
                     widget->coords.y1 + widget->scroll_y + child->y);
        if (memcmp(&coords, &child->coords, sizeof coords) != 0) {
            lv_obj_invalidate(child);
            child->coords = coords;
            lv_obj_invalidate(child);
        }
        lv_obj_update_layout(child);
    }
}

void lv_obj_set_pos(lv_obj_t *widget, int32_t x, int32_t y) {
    widget->x = x;
    widget->y = y;
}

void lv_obj_set_size(lv_obj_t *widget, int32_t width, int32_t height) {
    widget->width = width;
    widget->height = height;
}

void lv_obj_scroll_by(lv_obj_t *widget, int32_t x, int32_t y, int animation) {
    (void)animation;
    widget->scroll_x += x;
    widget->scroll_y += y;
    lv_obj_invalidate(widget);
}

void lv_obj_set_flag(lv_obj_t *widget, int flag, bool on) {
    lv_obj_invalidate(widget);
    widget->flags = on ? widget->flags | flag : widget->flags & ~flag;
    lv_obj_invalidate(widget);
}

#define STYLE_SETTER(name, type, member)                                                           \
    void lv_obj_set_style_##name(lv_obj_t *widget, type value, int part) {                         \
        (void)part;                                                                                \
        widget->member = value;                                                                    \
        lv_obj_invalidate(widget);                                                                 \
    }
STYLE_SETTER(bg_color, lv_color_t, color)
STYLE_SETTER(text_color, lv_color_t, text_color)
STYLE_SETTER(transform_rotation, int32_t, rotation)
STYLE_SETTER(transform_pivot_x, int32_t, pivot.x)
STYLE_SETTER(transform_pivot_y, int32_t, pivot.y)
STYLE_SETTER(opa, lv_opa_t, opacity)
STYLE_SETTER(radius, int32_t, radius)

void lv_obj_set_style_bg_opa(lv_obj_t *widget, lv_opa_t value, int part) {
    *(part == LV_STATE_CHECKED ? &widget->checked_opacity : &widget->background_opacity) = value;
    lv_obj_invalidate(widget);
}

void lv_obj_add_style(lv_obj_t *widget, const lv_style_t *style, uint32_t selector) {
    widget->styles[widget->style_cnt++] = (lv_obj_style_t){style, .selector = selector};
    lv_obj_set_style_bg_opa(widget, (lv_opa_t)style->num, (int)selector);
}

void lv_obj_set_state(lv_obj_t *widget, int state, bool on) {
    widget->state = on ? widget->state | state : widget->state & ~state;
    lv_obj_invalidate(widget);
}

bool lv_obj_has_state(const lv_obj_t *widget, int state) {
    return (widget->state & state) != 0;
}

lv_opa_t lv_obj_get_style_bg_opa(const lv_obj_t *widget, int part) {
    (void)part;
    return widget->state & LV_STATE_CHECKED ? widget->checked_opacity : widget->background_opacity;
}

lv_color_t lv_obj_get_style_text_color(const lv_obj_t *widget, int part) {
    (void)part;
    return widget->text_color;
}

int lv_obj_get_layer_type(const lv_obj_t *widget) {
    return widget->rotation != 0 ? LV_LAYER_TYPE_TRANSFORM : 0;
}

/* A half turn is its own inverse. */
void lv_obj_transform_point_array(const lv_obj_t *widget, lv_point_t *points, size_t count,
                                  int flags) {
    (void)flags;
    for (size_t i = 0; widget->rotation != 0 && i < count; i++) {
        points[i] = (lv_point_t){2 * (widget->coords.x1 + widget->pivot.x) - points[i].x,
                                 2 * (widget->coords.y1 + widget->pivot.y) - points[i].y};
    }
}

int32_t lv_obj_get_style_radius(const lv_obj_t *widget, int part) {
    (void)part;
    return widget->radius;
}

lv_opa_t lv_obj_get_style_opa(const lv_obj_t *widget, int part) {
    (void)part;
    return widget->opacity;
}

lv_opa_t lv_obj_get_style_opa_recursive(const lv_obj_t *widget, int part) {
    lv_opa_t around =
        widget->parent ? lv_obj_get_style_opa_recursive(widget->parent, part) : LV_OPA_COVER;
    return widget->opacity < LV_OPA_MAX ? LV_OPA_MIX2(around, widget->opacity) : around;
}

void lv_obj_set_user_data(lv_obj_t *widget, void *data) {
    widget->data = data;
}

void *lv_obj_get_user_data(lv_obj_t *widget) {
    return widget->data;
}

lv_display_t *lv_obj_get_display(const lv_obj_t *widget) {
    return widget->display;
}

lv_obj_t *lv_obj_get_parent(const lv_obj_t *widget) {
    return widget->parent;
}

lv_obj_t *lv_obj_get_child(const lv_obj_t *widget, int32_t index) {
    return index < widget->child_count ? widget->children[index] : NULL;
}

uint32_t lv_obj_get_child_count(const lv_obj_t *widget) {
    return (uint32_t)widget->child_count;
}

int32_t lv_obj_get_index(const lv_obj_t *widget) {
    int32_t index = 0;
    while (widget->parent->children[index] != widget) {
        index++;
    }
    return index;
}

void lv_obj_get_coords(const lv_obj_t *widget, lv_area_t *area) {
    *area = widget->coords;
}

bool lv_obj_has_flag(const lv_obj_t *widget, int flag) {
    return (widget->flags & flag) != 0;
}

bool lv_obj_area_is_visible(const lv_obj_t *widget, lv_area_t *area) {
    if (widget && !widget->parent && widget != widget->display->screen &&
        widget != widget->display->top_layer) {
        return false;
    }
    return !widget || (!lv_obj_has_flag(widget, LV_OBJ_FLAG_HIDDEN) &&
                       lv_area_intersect(area, area, &widget->coords) &&
                       lv_obj_area_is_visible(widget->parent, area));
}

void lv_obj_invalidate_area(const lv_obj_t *widget, const lv_area_t *area) {
    lv_area_t visible = *area;
    if (lv_obj_area_is_visible(widget, &visible)) {
        lv_inv_area(widget->display, &visible);
    }
}

void lv_obj_invalidate(const lv_obj_t *widget) {
    lv_obj_invalidate_area(widget, &widget->coords);
}

void lv_obj_add_event_cb(lv_obj_t *widget, lv_event_cb_t callback, lv_event_code_t code,
                         void *data) {
    add_handler(&widget->handlers, (lv_event_dsc_t){callback, data, code});
}

uint32_t lv_obj_get_event_count(lv_obj_t *widget) {
    return widget->handlers.count;
}

lv_event_dsc_t *lv_obj_get_event_dsc(lv_obj_t *widget, uint32_t index) {
    return &widget->handlers.list[index];
}

void lv_obj_remove_event_cb_with_user_data(lv_obj_t *widget, lv_event_cb_t callback, void *data) {
    remove_handlers(&widget->handlers, callback, data);
}

void lv_obj_send_event(lv_obj_t *widget, lv_event_code_t code, void *parameter) {
    if (code == LV_EVENT_DRAW_MAIN) {
        lv_draw_rect(parameter,
                     &(lv_draw_rect_dsc_t){0, widget->color, lv_obj_get_style_bg_opa(widget, 0)},
                     &widget->coords);
    }
    send_event(&widget->handlers, code, parameter);
}

static void draw_upright(lv_layer_t *layer, lv_obj_t *widget) {
    lv_area_t clip = layer->_clip_area;
    if (!lv_obj_has_flag(widget, LV_OBJ_FLAG_HIDDEN) &&
        lv_area_intersect(&layer->_clip_area, &clip, &widget->coords)) {
        lv_obj_send_event(widget, LV_EVENT_DRAW_MAIN_BEGIN, layer);
        lv_obj_send_event(widget, LV_EVENT_DRAW_MAIN, layer);
        lv_obj_send_event(widget, LV_EVENT_DRAW_MAIN_END, layer);
        for (int32_t i = 0; i < widget->child_count; i++) {
            lv_obj_refr(layer, widget->children[i]);
        }
    }
    layer->_clip_area = clip;
}

void lv_obj_refr(lv_layer_t *layer, lv_obj_t *widget) {
    widget->rotation != 0 ? draw_turned(layer, widget, draw_upright) : draw_upright(layer, widget);
}
