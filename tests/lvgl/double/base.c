/* The double's memory, areas, events and animations. */
#include <stdlib.h>

#include "lvgl_private.h"

struct lv_event {
    lv_event_code_t code;
    void *parameter, *data;
};

void *lv_malloc(size_t size) {
    return lv_malloc_core(size);
}

void lv_free(void *memory) {
    if (memory) {
        lv_free_core(memory);
    }
}

int32_t lv_area_get_width(const lv_area_t *area) {
    return area->x2 - area->x1 + 1;
}

int32_t lv_area_get_height(const lv_area_t *area) {
    return area->y2 - area->y1 + 1;
}

void lv_area_move(lv_area_t *area, int32_t x, int32_t y) {
    *area = (lv_area_t){area->x1 + x, area->y1 + y, area->x2 + x, area->y2 + y};
}

void lv_area_increase(lv_area_t *area, int32_t x, int32_t y) {
    *area = (lv_area_t){area->x1 - x, area->y1 - y, area->x2 + x, area->y2 + y};
}

bool lv_area_intersect(lv_area_t *out, const lv_area_t *a, const lv_area_t *b) {
    *out = (lv_area_t){LV_MAX(a->x1, b->x1), LV_MAX(a->y1, b->y1), LV_MIN(a->x2, b->x2),
                       LV_MIN(a->y2, b->y2)};
    return out->x1 <= out->x2 && out->y1 <= out->y2;
}

void lv_area_join(lv_area_t *out, const lv_area_t *a, const lv_area_t *b) {
    *out = (lv_area_t){LV_MIN(a->x1, b->x1), LV_MIN(a->y1, b->y1), LV_MAX(a->x2, b->x2),
                       LV_MAX(a->y2, b->y2)};
}

bool lv_area_is_in(const lv_area_t *inner, const lv_area_t *outer, int32_t radius) {
    (void)radius;
    return inner->x1 >= outer->x1 && inner->y1 >= outer->y1 && inner->x2 <= outer->x2 &&
           inner->y2 <= outer->y2;
}

lv_event_code_t lv_event_get_code(lv_event_t *event) {
    return event->code;
}

void *lv_event_get_user_data(lv_event_t *event) {
    return event->data;
}

void *lv_event_get_param(lv_event_t *event) {
    return event->parameter;
}

void add_handler(struct handlers *handlers, lv_event_dsc_t handler) {
    if (handlers->count == MOST_HANDLERS) {
        abort();
    }
    handlers->list[handlers->count++] = handler;
}

void remove_handlers(struct handlers *handlers, lv_event_cb_t callback, const void *data) {
    for (uint32_t i = 0; i < handlers->count; i++) {
        lv_event_dsc_t *handler = &handlers->list[i];
        if ((!callback || handler->cb == callback) && handler->user_data == data) {
            handler->filter |= LV_EVENT_MARKED_DELETING;
        }
    }
}

void send_event(const struct handlers *handlers, lv_event_code_t code, void *parameter) {
    for (uint32_t i = 0; i < handlers->count; i++) {
        const lv_event_dsc_t *handler = &handlers->list[i];
        if (handler->filter == LV_EVENT_ALL || handler->filter == code) {
            handler->cb(&(lv_event_t){code, parameter, handler->user_data});
        }
    }
}

/* One runs at a time. */
static lv_anim_t running;
static uint32_t ticks;

void lv_anim_start(const lv_anim_t *animation) {
    running = *animation;
    running.set(running.variable, running.from);
}

void lv_anim_delete(void *variable, lv_anim_exec_xcb_t set) {
    running.set = running.variable == variable && running.set == set ? NULL : running.set;
}

uint32_t lv_tick_get(void) {
    return ticks;
}

void lv_tick_inc(uint32_t milliseconds) {
    ticks += milliseconds;
    if (running.set && running.elapsed < running.duration) {
        running.elapsed = LV_MIN(running.elapsed + milliseconds, running.duration);
        running.set(running.variable, running.from + (running.to - running.from) *
                                                         (int32_t)running.elapsed /
                                                         (int32_t)running.duration);
    }
}

/* A style holds only a background's opacity. */
int lv_style_get_prop(const lv_style_t *style, int key, lv_style_value_t *out) {
    *out = *style;
    return key == LV_STYLE_BG_OPA ? LV_STYLE_RES_FOUND : 0;
}
