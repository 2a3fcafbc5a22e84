/* Before each refresh, what lies under a pane is drawn again in strips and fed to bands.h. During
 * the refresh the pane is drawn over whatever area LVGL is at.
 *
 * LVGL does not say which widget made an area invalid. So each cell of a backdrop keeps a hash, and
 * invalid cells are drawn and compared: a change on top of the pane then feeds nothing. */
#include "pellucid_lvgl.h"

#include <string.h>

#include "lvgl_private.h"

#if LVGL_VERSION_MAJOR != 9 || LVGL_VERSION_MINOR < 4
#error "This adapter needs LVGL 9.4, or a later 9.x"
#endif

enum {
    CELL_WIDTH = 32,
    STRIP_HEIGHT = 16,
    ROOT_COUNT = 5,
    ALIGNMENT = _Alignof(max_align_t)
};

struct cell {
    uint64_t hash;
    bool suspect;
};

/* All that a pane takes from its widget and its display. It has no padding. */
struct placement {
    lv_area_t area;
    int32_t radius, opacity;
    int32_t screen_width, screen_height, format;
};

struct pane {
    lv_obj_t *widget;
    struct stack *stack;
    struct pane *above;
    pel_context *context;
    pel_node_type type;
    pel_drawing drawing;
    struct placement placement;
    lv_area_t visible, backdrop;
    int32_t reach, columns, rows;
    struct cell *cells;
    bool ready;
    pel_status status;
};

/* A display's panes. */
struct stack {
    lv_display_t *display;
    struct pane *lowest;
    struct pane *updating;
};

/* LVGL's own heap aligns only to a pointer. The byte before the block tells the way back. */
static void *allocate(void *data, size_t size) {
    (void)data;
    uint8_t *memory = size <= SIZE_MAX - ALIGNMENT ? lv_malloc(size + ALIGNMENT) : NULL;
    if (!memory) {
        return NULL;
    }
    size_t offset = ALIGNMENT - (uintptr_t)memory % ALIGNMENT;
    memory[offset - 1] = (uint8_t)offset;
    return memory + offset;
}

static void release(void *data, void *memory, size_t size) {
    (void)data;
    (void)size;
    uint8_t *block = memory;
    if (block) {
        lv_free(block - block[-1]);
    }
}

static pel_format format_of(lv_color_format_t format) {
    switch (format) {
    case LV_COLOR_FORMAT_RGB565:
        return PEL_FORMAT_RGB565;
    case LV_COLOR_FORMAT_RGB565_SWAPPED:
        return PEL_FORMAT_RGB565_BE;
    case LV_COLOR_FORMAT_RGB888:
        return PEL_FORMAT_RGB888;
    case LV_COLOR_FORMAT_XRGB8888:
        return PEL_FORMAT_XRGB8888;
    case LV_COLOR_FORMAT_ARGB8888:
    case LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED:
        return PEL_FORMAT_ARGB8888;
    default:
        return 0;
    }
}

/* Waits until the layer has all that was asked of it, and gives an area of it. */
static pel_pixels finished_pixels(lv_layer_t *layer, const lv_area_t *area) {
    while (layer->draw_task_head) {
        lv_draw_dispatch_wait_for_request();
        lv_draw_dispatch();
    }
    lv_draw_wait_for_finish();
    lv_area_t inside = *area;
    lv_area_move(&inside, -layer->buf_area.x1, -layer->buf_area.y1);
    lv_draw_buf_invalidate_cache(layer->draw_buf, &inside);
    return (pel_pixels){.struct_size = sizeof(pel_pixels),
                        .data = lv_draw_layer_go_to_xy(layer, inside.x1, inside.y1),
                        .width = lv_area_get_width(area),
                        .height = lv_area_get_height(area),
                        .stride = (ptrdiff_t)layer->draw_buf->header.stride,
                        .format = format_of(layer->color_format),
                        .straight_alpha = layer->color_format == LV_COLOR_FORMAT_ARGB8888};
}

static void draw_pane(lv_event_t *event) {
    struct pane *pane = lv_event_get_user_data(event);
    lv_layer_t *layer = lv_event_get_layer(event);
    lv_area_t area;
    if (pane->ready && lv_area_intersect(&area, &layer->_clip_area, &pane->placement.area) &&
        lv_area_intersect(&area, &area, &layer->buf_area) && lv_draw_layer_alloc_buf(layer)) {
        pel_pixels pixels = finished_pixels(layer, &area);
        pane->status = pel_bands_draw(pane->context, &pixels, area.x1, area.y1);
        lv_area_move(&area, -layer->buf_area.x1, -layer->buf_area.y1);
        lv_draw_buf_flush_cache(layer->draw_buf, &area);
    }
}

/* The screens and layers in paint order. There may be no previous screen. */
static lv_obj_t *root_at(lv_display_t *display, int index) {
    lv_obj_t *active = lv_display_get_screen_active(display);
    lv_obj_t *previous = lv_display_get_screen_prev(display);
    lv_obj_t *roots[ROOT_COUNT] = {
        lv_display_get_layer_bottom(display), display->draw_prev_over_act ? active : previous,
        display->draw_prev_over_act ? previous : active, lv_display_get_layer_top(display),
        lv_display_get_layer_sys(display)};
    return roots[index];
}

static int32_t depth_of(const lv_obj_t *widget) {
    return widget ? 1 + depth_of(lv_obj_get_parent(widget)) : 0;
}

static bool paints_before(lv_display_t *display, const lv_obj_t *first, const lv_obj_t *second) {
    const lv_obj_t *first_parent = lv_obj_get_parent(first);
    const lv_obj_t *second_parent = lv_obj_get_parent(second);
    int32_t deeper = depth_of(first) - depth_of(second);
    if (deeper > 0) {
        return first_parent != second && paints_before(display, first_parent, second);
    }
    if (deeper < 0) {
        return second_parent == first || paints_before(display, first, second_parent);
    }
    if (first_parent != second_parent) {
        return paints_before(display, first_parent, second_parent);
    }
    if (first_parent) {
        return lv_obj_get_index(first) < lv_obj_get_index(second);
    }
    for (int i = 0; i < ROOT_COUNT && root_at(display, i) != second; i++) {
        if (root_at(display, i) == first) {
            return true;
        }
    }
    return false;
}

/* Draws a parent without its children, and leaves the layer as they would find it. */
static bool enter(lv_layer_t *layer, lv_obj_t *parent) {
    lv_area_t inside;
    lv_obj_get_coords(parent, &inside);
    lv_area_t outside = inside;
    int32_t margin = lv_obj_get_ext_draw_size(parent);
    lv_area_increase(&outside, margin, margin);
    if (!lv_area_intersect(&layer->_clip_area, &layer->_clip_area, &outside)) {
        return false;
    }
    lv_opa_t opacity = lv_obj_get_style_opa(parent, LV_PART_MAIN);
    if (opacity < LV_OPA_MAX) {
        layer->opa = LV_OPA_MIX2(layer->opa, opacity);
    }
    layer->recolor = lv_obj_style_apply_recolor(parent, LV_PART_MAIN, layer->recolor);
    lv_obj_send_event(parent, LV_EVENT_DRAW_MAIN_BEGIN, layer);
    lv_obj_send_event(parent, LV_EVENT_DRAW_MAIN, layer);
    lv_obj_send_event(parent, LV_EVENT_DRAW_MAIN_END, layer);
    return lv_obj_has_flag(parent, LV_OBJ_FLAG_OVERFLOW_VISIBLE) ||
           lv_area_intersect(&layer->_clip_area, &layer->_clip_area, &inside);
}

/* Draws all that is painted before the widget. False if its parents clip everything away. */
static bool draw_below(lv_display_t *display, lv_layer_t *layer, const lv_obj_t *widget) {
    lv_obj_t *parent = lv_obj_get_parent(widget);
    if (parent && !(draw_below(display, layer, parent) && enter(layer, parent))) {
        return false;
    }
    for (int32_t i = 0;; i++) {
        lv_obj_t *sibling = parent ? lv_obj_get_child(parent, i) : root_at(display, i);
        if (sibling == widget) {
            return true;
        }
        if (sibling) {
            lv_obj_refr(layer, sibling);
        }
    }
}

static lv_area_t cells_area(const struct pane *pane, int32_t row, int32_t first, int32_t last) {
    lv_area_t area = {first * CELL_WIDTH, row * STRIP_HEIGHT, (last + 1) * CELL_WIDTH - 1,
                      (row + 1) * STRIP_HEIGHT - 1};
    lv_area_move(&area, pane->backdrop.x1, pane->backdrop.y1);
    lv_area_intersect(&area, &area, &pane->backdrop);
    return area;
}

static pel_pixels draw_strip(const struct pane *pane, lv_draw_buf_t *strip, lv_area_t area) {
    lv_display_t *display = pane->stack->display;
    lv_layer_t layer;
    lv_layer_init(&layer);
    layer.draw_buf = strip;
    layer.color_format = (lv_color_format_t)pane->placement.format;
    layer.buf_area = layer._clip_area = layer.phy_clip_area = area;
    lv_draw_buf_clear(strip, NULL);

    lv_layer_t *display_layer = display->layer_head;
    display->layer_head = &layer;
    draw_below(display, &layer, pane->widget);
    pel_pixels pixels = finished_pixels(&layer, &area);
    display->layer_head = display_layer;
    return pixels;
}

static uint64_t hash_cell(const pel_pixels *strip, int32_t column) {
    size_t pixel = pel_format_bytes(strip->format);
    size_t start = (size_t)column * CELL_WIDTH * pixel;
    size_t end = LV_MIN(start + CELL_WIDTH * pixel, (size_t)strip->width * pixel);
    uint64_t hash = 0;
    for (int32_t y = 0; y < strip->height; y++) {
        const uint8_t *row = (const uint8_t *)strip->data + y * strip->stride;
        for (size_t at = start; at < end; at += sizeof(uint64_t)) {
            uint64_t word = 0;
            if (end - at >= sizeof word) {
                memcpy(&word, row + at, sizeof word);
            } else {
                memcpy(&word, row + at, end - at);
            }
            hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
            hash ^= hash >> 32;
        }
    }
    return hash;
}

static void suspect(struct pane *pane, const lv_area_t *invalid) {
    lv_area_t area = pane->backdrop;
    /* If the widget itself is invalid, it may have moved in the paint order. */
    if (!pane->ready || (invalid && !lv_area_is_in(&pane->visible, invalid, 0) &&
                         !lv_area_intersect(&area, invalid, &pane->backdrop))) {
        return;
    }
    lv_area_move(&area, -pane->backdrop.x1, -pane->backdrop.y1);
    for (int32_t y = area.y1 / STRIP_HEIGHT; y * STRIP_HEIGHT <= area.y2; y++) {
        for (int32_t x = area.x1 / CELL_WIDTH; x * CELL_WIDTH <= area.x2; x++) {
            pane->cells[y * pane->columns + x].suspect = true;
        }
    }
}

static bool has_suspects(const struct pane *pane) {
    for (int32_t i = 0; i < pane->rows * pane->columns; i++) {
        if (pane->cells[i].suspect) {
            return true;
        }
    }
    return false;
}

static bool suspects_changed(struct pane *pane, lv_draw_buf_t *strip) {
    for (int32_t row = 0; row < pane->rows; row++) {
        struct cell *cells = pane->cells + (ptrdiff_t)row * pane->columns;
        int32_t first = pane->columns, last = -1;
        for (int32_t x = 0; x < pane->columns; x++) {
            first = cells[x].suspect ? LV_MIN(first, x) : first;
            last = cells[x].suspect ? x : last;
            cells[x].suspect = false;
        }
        if (last < 0) {
            continue;
        }
        pel_pixels pixels = draw_strip(pane, strip, cells_area(pane, row, first, last));
        for (int32_t x = first; x <= last; x++) {
            if (hash_cell(&pixels, x - first) != cells[x].hash) {
                return true;
            }
        }
    }
    return false;
}

/* `changed` grows to hold the cells that differ from before. */
static pel_status feed(struct pane *pane, lv_draw_buf_t *strip, lv_area_t *changed) {
    pel_status status = PEL_OK;
    for (int32_t row = 0; row < pane->rows && status == PEL_OK; row++) {
        lv_area_t area = cells_area(pane, row, 0, pane->columns - 1);
        pel_pixels pixels = draw_strip(pane, strip, area);
        status = pel_bands_feed(pane->context, &pixels, area.x1, area.y1);
        for (int32_t x = 0; x < pane->columns; x++) {
            struct cell *cell = &pane->cells[row * pane->columns + x];
            uint64_t hash = hash_cell(&pixels, x);
            if (hash != cell->hash) {
                lv_area_t differing = cells_area(pane, row, x, x);
                lv_area_join(changed, changed, &differing);
            }
            *cell = (struct cell){.hash = hash};
        }
    }
    return status;
}

static pel_status begin(struct pane *pane, pel_box *backdrop) {
    return pel_bands_begin(pane->context, pane->type, &pane->drawing, pane->placement.screen_width,
                           pane->placement.screen_height, backdrop);
}

static struct placement placement_of(lv_display_t *display, const lv_obj_t *widget) {
    struct placement placement = {.radius = lv_obj_get_style_radius(widget, LV_PART_MAIN),
                                  .opacity = lv_obj_get_style_opa_recursive(widget, LV_PART_MAIN),
                                  .screen_width = lv_display_get_horizontal_resolution(display),
                                  .screen_height = lv_display_get_vertical_resolution(display),
                                  .format = (int32_t)lv_display_get_color_format(display)};
    lv_obj_get_coords(widget, &placement.area);
    lv_area_increase(&placement.area, lv_obj_get_style_transform_width(widget, LV_PART_MAIN),
                     lv_obj_get_style_transform_height(widget, LV_PART_MAIN));
    return placement;
}

/* Begins the pane at its placement, with cells to suit. */
static pel_status place(struct pane *pane) {
    const struct placement *placement = &pane->placement;
    const lv_area_t *area = &placement->area;
    pel_drawing *drawing = &pane->drawing;
    float scale = drawing->scale == 0 ? 1 : drawing->scale;
    int32_t width = LV_MAX(lv_area_get_width(area), 0);
    int32_t height = LV_MAX(lv_area_get_height(area), 0);
    drawing->rect = (pel_rect){(float)area->x1 / scale, (float)area->y1 / scale,
                               (float)width / scale, (float)height / scale};
    drawing->radius = (float)LV_CLAMP(0, placement->radius * 2, LV_MIN(width, height)) / 2 / scale;
    drawing->transparency = 1 - (float)placement->opacity / LV_OPA_COVER;
    if (!format_of((lv_color_format_t)placement->format)) {
        return PEL_ERROR_FORMAT;
    }

    pel_box box = {0};
    pel_status status = pel_drawing_reach(pane->context, pane->type, drawing, &pane->reach);
    status = status == PEL_OK ? begin(pane, &box) : status;
    if (box.x0 >= box.x1 || box.y0 >= box.y1) {
        box = (pel_box){0};
    }
    pane->backdrop = (lv_area_t){box.x0, box.y0, box.x1 - 1, box.y1 - 1};
    pane->columns = (box.x1 - box.x0 + CELL_WIDTH - 1) / CELL_WIDTH;
    pane->rows = (box.y1 - box.y0 + STRIP_HEIGHT - 1) / STRIP_HEIGHT;
    size_t size = sizeof(struct cell) * (size_t)(pane->rows * pane->columns);
    release(NULL, pane->cells, 0);
    pane->cells = allocate(NULL, size);
    if (!pane->cells) {
        return PEL_ERROR_MEMORY;
    }
    memset(pane->cells, 0, size);
    return status;
}

/* A pane that was `placed` just now has been begun, and nothing of it has been fed. */
static pel_status renew_backdrop(struct pane *pane, bool placed) {
    lv_draw_buf_t *strip =
        lv_draw_buf_create((uint32_t)lv_area_get_width(&pane->backdrop), STRIP_HEIGHT,
                           (lv_color_format_t)pane->placement.format, LV_STRIDE_AUTO);
    if (!strip) {
        return PEL_ERROR_MEMORY;
    }
    pel_status status = PEL_OK;
    if (placed || suspects_changed(pane, strip)) {
        pel_box same;
        lv_area_t changed = {LV_COORD_MAX, LV_COORD_MAX, LV_COORD_MIN, LV_COORD_MIN};
        status = placed ? PEL_OK : begin(pane, &same);
        status = status == PEL_OK ? feed(pane, strip, &changed) : status;
        lv_area_increase(&changed, pane->reach, pane->reach);
        if (status == PEL_OK && lv_area_intersect(&changed, &changed, &pane->visible)) {
            lv_obj_invalidate_area(pane->widget, &changed);
        }
    }
    lv_draw_buf_destroy(strip);
    return status;
}

static void update(struct pane *pane) {
    lv_display_t *display = pane->stack->display;
    struct placement placement = placement_of(display, pane->widget);
    pane->visible = placement.area;
    if (lv_obj_get_display(pane->widget) != display || placement.opacity == LV_OPA_TRANSP ||
        !lv_obj_area_is_visible(pane->widget, &pane->visible)) {
        pane->ready = false;
        return;
    }
    lv_area_t screen = {0, 0, placement.screen_width - 1, placement.screen_height - 1};
    lv_area_intersect(&pane->visible, &pane->visible, &screen);

    bool was_ready = pane->ready;
    bool placed = !was_ready || memcmp(&placement, &pane->placement, sizeof placement) != 0;
    pane->placement = placement;
    pel_status status = placed ? place(pane) : PEL_OK;
    if (status == PEL_OK && pane->rows > 0 && (placed || has_suspects(pane))) {
        status = renew_backdrop(pane, placed);
    }
    if (status != PEL_OK && status != pane->status) {
        LV_LOG_WARN("a pane is left out: %s", pel_status_text(status));
    }
    pane->status = status;
    pane->ready = status == PEL_OK;
    if (pane->ready ? placed : was_ready) {
        lv_obj_invalidate(pane->widget);
    }
}

static void sort_panes(struct stack *stack) {
    struct pane *unsorted = stack->lowest;
    stack->lowest = NULL;
    while (unsorted) {
        struct pane *pane = unsorted, **link = &stack->lowest;
        unsorted = pane->above;
        while (*link && !paints_before(stack->display, pane->widget, (*link)->widget)) {
            link = &(*link)->above;
        }
        pane->above = *link;
        *link = pane;
    }
}

/* From the bottom up, because a pane is part of the backdrop of those above it. */
static void update_panes(struct stack *stack) {
    for (int i = 0; i < ROOT_COUNT; i++) {
        if (root_at(stack->display, i)) {
            lv_obj_update_layout(root_at(stack->display, i));
        }
    }
    sort_panes(stack);
    for (stack->updating = stack->lowest; stack->updating;
         stack->updating = stack->updating->above) {
        update(stack->updating);
    }
}

static void display_event(lv_event_t *event) {
    struct stack *stack = lv_event_get_user_data(event);
    lv_event_code_t code = lv_event_get_code(event);
    /* The full mode names no areas, and the partial one asks about made-up ones while it draws. */
    bool full = stack->display->render_mode == LV_DISPLAY_RENDER_MODE_FULL;
    if (code == LV_EVENT_REFR_START) {
        update_panes(stack);
    } else if (code == (full ? LV_EVENT_REFR_REQUEST : LV_EVENT_INVALIDATE_AREA) &&
               !stack->display->rendering_in_progress) {
        struct pane *pane = stack->updating ? stack->updating->above : stack->lowest;
        for (; pane; pane = pane->above) {
            suspect(pane, full ? NULL : lv_event_get_param(event));
        }
    }
}

/* A handler that is removed during an event stays in its list until that ends. */
static void *data_of(const lv_event_dsc_t *handler, lv_event_cb_t callback) {
    bool removed = (handler->filter & LV_EVENT_MARKED_DELETING) != 0;
    return handler->cb == callback && !removed ? handler->user_data : NULL;
}

static struct stack *find_or_create_stack(lv_display_t *display) {
    for (uint32_t i = 0; i < lv_display_get_event_count(display); i++) {
        struct stack *found = data_of(lv_display_get_event_dsc(display, i), display_event);
        if (found) {
            return found;
        }
    }
    struct stack *stack = lv_malloc(sizeof *stack);
    if (stack) {
        *stack = (struct stack){.display = display};
        lv_display_add_event_cb(display, display_event, LV_EVENT_ALL, stack);
    }
    return stack;
}

static struct pane *pane_of(lv_obj_t *widget) {
    struct pane *pane = NULL;
    for (uint32_t i = 0; widget && !pane && i < lv_obj_get_event_count(widget); i++) {
        pane = data_of(lv_obj_get_event_dsc(widget, i), draw_pane);
    }
    return pane;
}

static void destroy_pane(struct pane *pane) {
    struct stack *stack = pane->stack;
    struct pane **link = &stack->lowest;
    while (*link != pane) {
        link = &(*link)->above;
    }
    *link = pane->above;
    if (!stack->lowest) {
        lv_display_remove_event_cb_with_user_data(stack->display, display_event, stack);
        lv_free(stack);
    }
    lv_obj_remove_event_cb_with_user_data(pane->widget, NULL, pane);
    pel_context_destroy(pane->context);
    release(NULL, pane->cells, 0);
    lv_free(pane);
}

static void widget_deleted(lv_event_t *event) {
    destroy_pane(lv_event_get_user_data(event));
}

static pel_status create_context(const pel_context_options *options, pel_context **out) {
    pel_allocator heap = {.struct_size = sizeof heap, .allocate = allocate, .release = release};
    pel_context_options own = options ? *options : (pel_context_options){.struct_size = sizeof own};
    own.allocator = own.allocator ? own.allocator : &heap;
    return pel_context_create(&own, out);
}

pel_status pel_lvgl_set_pane(lv_obj_t *widget, pel_node_type type, const pel_drawing *drawing,
                             const pel_context_options *options) {
    struct pane made = {.widget = widget, .type = type};
    made.drawing = drawing ? *drawing : (pel_drawing){.struct_size = sizeof made.drawing};
    made.drawing.radii = NULL;
    made.drawing.clip = NULL;
    made.drawing.shadow_color = (pel_color){0};
    pel_status status = widget ? create_context(options, &made.context) : PEL_ERROR_ARGUMENT;
    if (status == PEL_OK) {
        /* This is for its check of the arguments. */
        status = pel_drawing_reach(made.context, type, &made.drawing, &made.reach);
    }
    struct pane *pane = status == PEL_OK ? lv_malloc(sizeof *pane) : NULL;
    made.stack = pane ? find_or_create_stack(lv_obj_get_display(widget)) : NULL;
    if (!made.stack) {
        lv_free(pane);
        pel_context_destroy(made.context);
        return status == PEL_OK ? PEL_ERROR_MEMORY : status;
    }
    made.above = made.stack->lowest;
    *pane = made;
    pane->stack->lowest = pane;
    pel_lvgl_remove_pane(widget);
    lv_obj_add_event_cb(widget, draw_pane, LV_EVENT_DRAW_MAIN_BEGIN, pane);
    lv_obj_add_event_cb(widget, widget_deleted, LV_EVENT_DELETE, pane);
    lv_obj_set_style_bg_opa(widget, LV_OPA_TRANSP, LV_PART_MAIN);
    lv_obj_invalidate(widget);
    return PEL_OK;
}

void pel_lvgl_remove_pane(lv_obj_t *widget) {
    struct pane *pane = pane_of(widget);
    if (pane) {
        destroy_pane(pane);
        lv_obj_invalidate(widget);
    }
}

pel_status pel_lvgl_pane_status(lv_obj_t *widget) {
    const struct pane *pane = pane_of(widget);
    return pane ? pane->status : PEL_ERROR_ARGUMENT;
}
