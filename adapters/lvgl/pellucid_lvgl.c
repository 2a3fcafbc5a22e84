/* Before each refresh, what lies under a pane is drawn again in strips and fed to bands.h. During
 * the refresh the pane is drawn over whatever area LVGL is at.
 *
 * LVGL does not say which widget made an area invalid. So each cell of a backdrop keeps a hash, and
 * invalid cells are drawn and compared: a change on top of the pane then feeds nothing.
 *
 * A pane lives in its widget's coordinates. Where LVGL scales or turns those, it does so to the
 * pane too, so the backdrop is turned the other way first. */
#include "pellucid_lvgl.h"

#include <math.h>
#include <string.h>

#include "lvgl_private.h"

#if LVGL_VERSION_MAJOR != 9 || LVGL_VERSION_MINOR < 4
#error "This adapter needs LVGL 9.4, or a later 9.x"
#endif

/* It stands for max_align_t, which MSVC lacks. */
union most_aligned {
    long double real;
    long long whole;
    void *pointer;
};

enum {
    CELL_WIDTH = 32,
    CELL_HEIGHT = 16,
    ROOT_COUNT = 5,
    ALIGNMENT = _Alignof(union most_aligned),
    /* A turned backdrop is drawn in squares of at most this side. */
    TILE_SIDE = 48,
    /* A turned pane sees this far around itself. */
    TURNED_MARGIN = 256,
    PRESS_STEPS = 256,
    PRESS_MS = 80,
    RELEASE_MS = 240,
    FADE_MS = 220
};

struct cell {
    uint32_t hash;
    bool suspect;
};

/* All that a pane takes from its widget and its display. It has no padding. */
struct placement {
    lv_area_t area;
    lv_area_t screen; /* what the library is told is the screen */
    int32_t radius, opacity, format, turned;
    int32_t press;
    lv_point_t finger;
};

/* The options of a pane's context, with copies of what they point to. */
struct options {
    pel_context_options given;
    pel_allocator allocator;
    char isa[16];
    bool shares; /* its heap and scratch with the display's other panes */
};

struct pane {
    lv_obj_t *widget;
    struct stack *stack;
    struct pane *above;
    pel_node_type type;
    pel_drawing drawing;
    struct options options;
    lv_color_t tints[2]; /* for the last resort: under dark text, and under light */
    int32_t press;       /* of PRESS_STEPS */
    lv_point_t finger;   /* from the widget's corner */

    bool shown, lowered;
    bool fading; /* between light and dark */
    pel_status status;

    /* While it is shown, and fits */
    pel_context *context;
    struct placement placement;
    lv_area_t visible, backdrop;
    int32_t reach, columns, rows;
    struct cell *cells;
    bool ready;
    bool hashed;      /* the cells have the hashes of what was fed */
    bool overwhelmed; /* something larger than the widget has made all of it invalid */
};

/* A display's panes. */
struct stack {
    lv_display_t *display;
    struct pane *lowest;
    struct pane *updating;
    bool freed; /* a pane has gone, so those that were lowered may fit now */
};

/* Memory */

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

static pel_status create_context(const struct pane *pane, pel_context **out) {
    const struct options *kept = &pane->options;
    pel_context_options options = kept->given;
    options.allocator = &kept->allocator;
    options.isa = kept->given.isa ? kept->isa : NULL;
    options.share_scratch = NULL;
    const struct pane *other = pane->stack && kept->shares ? pane->stack->lowest : NULL;
    for (; other && !options.share_scratch; other = other->above) {
        options.share_scratch = other->options.shares ? other->context : NULL;
    }
    return pel_context_create(&options, out);
}

static void release_memory(struct pane *pane) {
    pel_context_destroy(pane->context);
    release(NULL, pane->cells, 0);
    pane->context = NULL;
    pane->cells = NULL;
    pane->ready = false;
}

/* Drawing a pane */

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
    /* What the CPU drew may be only in its cache, which invalidating alone would throw away. */
    lv_draw_buf_flush_cache(layer->draw_buf, &inside);
    lv_draw_buf_invalidate_cache(layer->draw_buf, &inside);
    return (pel_pixels){.struct_size = sizeof(pel_pixels),
                        .data = lv_draw_layer_go_to_xy(layer, inside.x1, inside.y1),
                        .width = lv_area_get_width(area),
                        .height = lv_area_get_height(area),
                        .stride = (ptrdiff_t)layer->draw_buf->header.stride,
                        .format = format_of(layer->color_format),
                        .straight_alpha = layer->color_format == LV_COLOR_FORMAT_ARGB8888};
}

/* The last resort is opaque, and as dark or light as keeps the widget's text legible. */
static void draw_tint(const struct pane *pane, lv_layer_t *layer) {
    const lv_obj_t *label = lv_obj_get_child(pane->widget, 0);
    lv_color_t text = lv_obj_get_style_text_color(label ? label : pane->widget, LV_PART_MAIN);
    float opacity = (float)pane->placement.opacity * (1 - pane->drawing.dematerialize);
    lv_draw_rect_dsc_t fill;
    lv_draw_rect_dsc_init(&fill);
    fill.radius = pane->placement.radius;
    fill.bg_color = pane->tints[lv_color_luminance(text) > 127];
    fill.bg_opa = (lv_opa_t)LV_CLAMP(0, opacity, LV_OPA_COVER);
    lv_draw_rect(layer, &fill, &pane->placement.area);
}

static pel_status draw_glass(const struct pane *pane, lv_layer_t *layer, lv_area_t area) {
    const lv_area_t *screen = &pane->placement.screen;
    if (!lv_draw_layer_alloc_buf(layer)) {
        return PEL_ERROR_MEMORY;
    }
    pel_pixels pixels = finished_pixels(layer, &area);
    pel_status status =
        pel_bands_draw(pane->context, &pixels, area.x1 - screen->x1, area.y1 - screen->y1);
    lv_area_move(&area, -layer->buf_area.x1, -layer->buf_area.y1);
    lv_draw_buf_flush_cache(layer->draw_buf, &area);
    return status;
}

static void follow_to_display(struct pane *pane);

static void draw_pane(lv_event_t *event) {
    struct pane *pane = lv_event_get_user_data(event);
    follow_to_display(pane);
    lv_layer_t *layer = lv_event_get_layer(event);
    lv_area_t area;
    if (!pane->shown || !lv_area_intersect(&area, &layer->_clip_area, &pane->placement.area) ||
        !lv_area_intersect(&area, &area, &layer->buf_area)) {
        return;
    }
    pel_status status = pane->ready ? draw_glass(pane, layer, area) : pane->status;
    if (status != PEL_OK) {
        /* The next refresh begins it again. */
        pane->status = status;
        pane->ready = false;
        draw_tint(pane, layer);
    }
}

/* Drawing a backdrop */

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

static bool is_turned(const lv_obj_t *widget) {
    return lv_obj_get_layer_type(widget) == LV_LAYER_TYPE_TRANSFORM;
}

static bool draw_below(lv_layer_t *layer, const lv_obj_t *widget);

/* Draws all that is painted before the widget, in its parent's coordinates. Returns false if its
 * parents clip everything away. */
static bool draw_earlier(lv_layer_t *layer, const lv_obj_t *widget) {
    lv_obj_t *parent = lv_obj_get_parent(widget);
    if (parent && !(draw_below(layer, parent) && enter(layer, parent))) {
        return false;
    }
    for (int32_t i = 0;; i++) {
        lv_obj_t *sibling =
            parent ? lv_obj_get_child(parent, i) : root_at(lv_obj_get_display(widget), i);
        if (sibling == widget) {
            return true;
        }
        if (sibling) {
            lv_obj_refr(layer, sibling);
        }
    }
}

/* Has a function draw what lies under a widget into the corner of a buffer. */
static pel_pixels draw_area(bool (*draw)(lv_layer_t *, const lv_obj_t *), const lv_obj_t *widget,
                            lv_draw_buf_t *buffer, lv_area_t area) {
    lv_display_t *display = lv_obj_get_display(widget);
    lv_layer_t layer;
    lv_layer_init(&layer);
    layer.draw_buf = buffer;
    layer.color_format = lv_display_get_color_format(display);
    layer.buf_area = layer._clip_area = layer.phy_clip_area = area;
    /* As LVGL does, it counts on a screen that has no alpha to cover itself. */
    if (lv_color_format_has_alpha(layer.color_format)) {
        lv_draw_buf_clear(buffer, &(lv_area_t){0, 0, lv_area_get_width(&area) - 1,
                                               lv_area_get_height(&area) - 1});
    }

    lv_layer_t *outer_layer = display->layer_head;
    display->layer_head = &layer;
    draw(&layer, widget);
    pel_pixels pixels = finished_pixels(&layer, &area);
    display->layer_head = outer_layer;
    return pixels;
}

/* From a widget's coordinates to its parent's, along each axis of those. */
struct turn {
    float at_origin[2], per_x[2], per_y[2];
    lv_point_t origin;
    int32_t last[2]; /* pixel of the screen */
};

/* LVGL gives whole pixels, so the slopes are taken over a long way. */
static struct turn turn_of(const lv_obj_t *widget) {
    const int32_t far = 512;
    lv_display_t *display = lv_obj_get_display(widget);
    lv_area_t area;
    lv_obj_get_coords(widget, &area);
    const lv_point_t origin = {(area.x1 + area.x2) / 2, (area.y1 + area.y2) / 2};
    lv_point_t at[3] = {origin, {origin.x + far, origin.y}, {origin.x, origin.y + far}};
    lv_obj_transform_point_array(widget, at, 3, LV_OBJ_POINT_TRANSFORM_FLAG_NONE);
    return (struct turn){
        {(float)at[0].x + 0.5F, (float)at[0].y + 0.5F},
        {(float)(at[1].x - at[0].x) / (float)far, (float)(at[1].y - at[0].y) / (float)far},
        {(float)(at[2].x - at[0].x) / (float)far, (float)(at[2].y - at[0].y) / (float)far},
        origin,
        {lv_display_get_horizontal_resolution(display) - 1,
         lv_display_get_vertical_resolution(display) - 1}};
}

static int32_t turned_place(const struct turn *turn, int axis, int32_t x, int32_t y) {
    float place = turn->at_origin[axis] + turn->per_x[axis] * (float)(x - turn->origin.x) +
                  turn->per_y[axis] * (float)(y - turn->origin.y);
    return (int32_t)LV_CLAMP(0, place, (float)turn->last[axis]);
}

static void draw_turned_tile(lv_layer_t *layer, const lv_obj_t *widget, const struct turn *turn,
                             lv_draw_buf_t *buffer, lv_area_t tile) {
    lv_area_t source = {LV_COORD_MAX, LV_COORD_MAX, LV_COORD_MIN, LV_COORD_MIN};
    for (int corner = 0; corner < 4; corner++) {
        int32_t x = corner % 2 ? tile.x2 : tile.x1, y = corner / 2 ? tile.y2 : tile.y1;
        int32_t across = turned_place(turn, 0, x, y), down = turned_place(turn, 1, x, y);
        lv_area_join(&source, &source, &(lv_area_t){across, down, across, down});
    }
    const pel_pixels from = draw_area(draw_earlier, widget, buffer, source);
    const size_t size = lv_color_format_get_size(layer->color_format);
    for (int32_t y = tile.y1; y <= tile.y2; y++) {
        uint8_t *to =
            lv_draw_layer_go_to_xy(layer, tile.x1 - layer->buf_area.x1, y - layer->buf_area.y1);
        for (int32_t x = tile.x1; x <= tile.x2; x++, to += size) {
            int32_t across = turned_place(turn, 0, x, y) - source.x1;
            int32_t down = turned_place(turn, 1, x, y) - source.y1;
            memcpy(to, (const uint8_t *)from.data + down * from.stride + (size_t)across * size,
                   size);
        }
    }
}

/* The same in the widget's own coordinates. Without the memory to turn it, it stays as it lies. */
static bool draw_below(lv_layer_t *layer, const lv_obj_t *widget) {
    lv_draw_buf_t *buffer =
        is_turned(widget)
            ? lv_draw_buf_create(TILE_SIDE, TILE_SIDE, layer->color_format, LV_STRIDE_AUTO)
            : NULL;
    if (!buffer) {
        return draw_earlier(layer, widget);
    }
    const struct turn turn = turn_of(widget);
    float stretch = LV_MAX(LV_ABS(turn.per_x[0]) + LV_ABS(turn.per_y[0]),
                           LV_ABS(turn.per_x[1]) + LV_ABS(turn.per_y[1]));
    const int32_t side = 1 + (int32_t)((TILE_SIDE - 3) / LV_MAX(stretch, 0.1F));
    const lv_area_t area = layer->_clip_area;
    for (int32_t y = area.y1; y <= area.y2; y += side) {
        for (int32_t x = area.x1; x <= area.x2; x += side) {
            lv_area_t tile = {x, y, LV_MIN(x + side - 1, area.x2), LV_MIN(y + side - 1, area.y2)};
            draw_turned_tile(layer, widget, &turn, buffer, tile);
        }
    }
    lv_draw_buf_destroy(buffer);
    lv_draw_buf_flush_cache(layer->draw_buf, NULL);
    return true;
}

/* In the partial mode, LVGL's own buffer is idle between refreshes. Returns false if it is not so,
 * or if that holds no row of cells. */
static bool borrow_strip(lv_display_t *display, uint32_t width, lv_draw_buf_t *strip) {
    const lv_draw_buf_t *own = display->buf_act;
    lv_color_format_t format = lv_display_get_color_format(display);
    uint32_t stride = lv_draw_buf_width_to_stride(width, format);
    uint32_t rows = own->data_size / stride / CELL_HEIGHT * CELL_HEIGHT;
    if (display->render_mode != LV_DISPLAY_RENDER_MODE_PARTIAL || rows == 0) {
        return false;
    }
    /* A lone buffer may still be on its way to the panel. */
    while (!lv_display_is_double_buffered(display) && display->flushing) {
        if (display->flush_wait_cb) {
            display->flush_wait_cb(display);
            display->flushing = 0;
        }
    }
    *strip = *own;
    strip->header.cf = format;
    strip->header.w = width;
    strip->header.h = LV_MIN(rows, (uint32_t)PEL_MAX_OUTPUT_SIDE);
    strip->header.stride = stride;
    return true;
}

/* Following a backdrop */

/* `cells` has the first and last columns and rows. */
static lv_area_t cells_area(const struct pane *pane, lv_area_t cells) {
    lv_area_t area = {cells.x1 * CELL_WIDTH, cells.y1 * CELL_HEIGHT,
                      (cells.x2 + 1) * CELL_WIDTH - 1, (cells.y2 + 1) * CELL_HEIGHT - 1};
    lv_area_move(&area, pane->backdrop.x1, pane->backdrop.y1);
    lv_area_intersect(&area, &area, &pane->backdrop);
    return area;
}

/* It multiplies with carry, which takes a 32-bit CPU one instruction. */
static uint64_t hash_word(uint64_t hash, uint32_t word) {
    return (uint64_t)((uint32_t)hash ^ word) * 0x9e3779b1U + (hash >> 32) + 1;
}

static uint32_t hash_cell(const pel_pixels *strip, int32_t column, int32_t row) {
    size_t pixel = pel_format_bytes(strip->format);
    size_t size = (size_t)LV_MIN(CELL_WIDTH, strip->width - column * CELL_WIDTH) * pixel;
    uint64_t hash = 0;
    for (int32_t y = row * CELL_HEIGHT; y < LV_MIN((row + 1) * CELL_HEIGHT, strip->height); y++) {
        const uint8_t *at =
            (const uint8_t *)strip->data + y * strip->stride + (size_t)column * CELL_WIDTH * pixel;
        const uint8_t *end = at + size;
        for (const uint8_t *last = end - size % 8; at != last; at += 8) {
            uint32_t first, second;
            memcpy(&first, at, sizeof first);
            memcpy(&second, at + 4, sizeof second);
            hash = hash_word(hash_word(hash, first), second);
        }
        for (; at != end; at++) {
            hash = hash_word(hash, *at);
        }
    }
    return (uint32_t)(hash ^ hash >> 32);
}

/* `invalid` is NULL if it could be anywhere. */
static void suspect(struct pane *pane, const lv_area_t *invalid) {
    lv_area_t area = pane->backdrop;
    invalid = pane->placement.turned ? NULL : invalid;
    if (!pane->ready) {
        return;
    }
    /* If the widget itself is invalid, it may have moved in the paint order. */
    if (invalid && lv_area_is_in(&pane->visible, invalid, 0)) {
        lv_area_t own = pane->placement.area;
        int32_t margin = lv_obj_get_ext_draw_size(pane->widget);
        lv_area_increase(&own, margin, margin);
        pane->overwhelmed = pane->overwhelmed || !lv_area_is_in(invalid, &own, 0);
    } else if (invalid && !lv_area_intersect(&area, invalid, &pane->backdrop)) {
        return;
    }
    lv_area_move(&area, -pane->backdrop.x1, -pane->backdrop.y1);
    for (int32_t y = area.y1 / CELL_HEIGHT; y * CELL_HEIGHT <= area.y2; y++) {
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
        pel_pixels pixels = draw_area(draw_below, pane->widget, strip,
                                      cells_area(pane, (lv_area_t){first, row, last, row}));
        for (int32_t x = first; x <= last; x++) {
            if (hash_cell(&pixels, x - first, 0) != cells[x].hash) {
                return true;
            }
        }
    }
    return false;
}

/* Takes the hashes of a strip that begins at a row of cells. `changed` grows to hold those that
 * differ from before. */
static void hash_strip(struct pane *pane, const pel_pixels *strip, int32_t first,
                       lv_area_t *changed) {
    for (int32_t row = first; (row - first) * CELL_HEIGHT < strip->height; row++) {
        for (int32_t x = 0; x < pane->columns; x++) {
            struct cell *cell = &pane->cells[row * pane->columns + x];
            uint32_t hash = hash_cell(strip, x, row - first);
            if (hash != cell->hash || !pane->hashed) {
                lv_area_t differing = cells_area(pane, (lv_area_t){x, row, x, row});
                lv_area_join(changed, changed, &differing);
            }
            cell->hash = hash;
        }
    }
}

/* An overwhelmed pane is redrawn anyway, and its backdrop has most likely changed, as under a list
 * that scrolls. So that is not hashed. */
static pel_status feed(struct pane *pane, lv_draw_buf_t *strip) {
    const lv_area_t *screen = &pane->placement.screen;
    const int32_t rows = (int32_t)strip->header.h / CELL_HEIGHT;
    lv_area_t changed = {LV_COORD_MAX, LV_COORD_MAX, LV_COORD_MIN, LV_COORD_MIN};
    for (int32_t row = 0; row < pane->rows; row += rows) {
        lv_area_t area = cells_area(pane, (lv_area_t){0, row, pane->columns - 1, row + rows - 1});
        pel_pixels pixels = draw_area(draw_below, pane->widget, strip, area);
        pel_status status =
            pel_bands_feed(pane->context, &pixels, area.x1 - screen->x1, area.y1 - screen->y1);
        if (status != PEL_OK) {
            return status;
        }
        if (!pane->overwhelmed) {
            hash_strip(pane, &pixels, row, &changed);
        }
    }
    pane->hashed = !pane->overwhelmed;
    for (int32_t i = 0; i < pane->rows * pane->columns; i++) {
        pane->cells[i].suspect = false;
    }
    lv_area_increase(&changed, pane->reach, pane->reach);
    if (lv_area_intersect(&changed, &changed, &pane->placement.area)) {
        lv_obj_invalidate_area(pane->widget, &changed);
    }
    return PEL_OK;
}

/* Placing a pane */

static struct placement placement_of(const struct pane *pane) {
    const lv_obj_t *widget = pane->widget;
    lv_display_t *display = pane->stack->display;
    struct placement placement = {.screen = {0, 0,
                                             lv_display_get_horizontal_resolution(display) - 1,
                                             lv_display_get_vertical_resolution(display) - 1},
                                  .radius = lv_obj_get_style_radius(widget, LV_PART_MAIN),
                                  .opacity = lv_obj_get_style_opa_recursive(widget, LV_PART_MAIN),
                                  .format = (int32_t)lv_display_get_color_format(display),
                                  .press = pane->press,
                                  .finger = pane->finger};
    lv_obj_get_coords(widget, &placement.area);
    lv_area_increase(&placement.area, lv_obj_get_style_transform_width(widget, LV_PART_MAIN),
                     lv_obj_get_style_transform_height(widget, LV_PART_MAIN));
    for (; widget && !placement.turned; widget = lv_obj_get_parent(widget)) {
        placement.turned = is_turned(widget);
    }
    if (placement.turned) {
        placement.screen = placement.area;
        lv_area_increase(&placement.screen, TURNED_MARGIN, TURNED_MARGIN);
    }
    return placement;
}

static pel_drawing placed_drawing(const struct pane *pane) {
    const struct placement *placement = &pane->placement;
    const lv_area_t *area = &placement->area;
    pel_drawing drawing = pane->drawing;
    float scale = drawing.scale == 0 ? 1 : drawing.scale;
    int32_t width = LV_MAX(lv_area_get_width(area), 0);
    int32_t height = LV_MAX(lv_area_get_height(area), 0);
    drawing.rect = (pel_rect){(float)(area->x1 - placement->screen.x1) / scale,
                              (float)(area->y1 - placement->screen.y1) / scale,
                              (float)width / scale, (float)height / scale};
    drawing.radius = (float)LV_CLAMP(0, placement->radius * 2, LV_MIN(width, height)) / 2 / scale;
    drawing.transparency = 1 - (float)placement->opacity / LV_OPA_COVER;
    drawing.lean = drawing.lean || pane->lowered;
    drawing.time_ns = (int64_t)lv_tick_get() * 1000000 + 1;
    if (placement->press > 0) {
        drawing.press = (float)placement->press / PRESS_STEPS;
        drawing.press_point =
            (pel_point){(float)placement->finger.x / scale, (float)placement->finger.y / scale};
    }
    return drawing;
}

static pel_status begin(struct pane *pane, pel_box *backdrop) {
    const pel_drawing drawing = placed_drawing(pane);
    const lv_area_t *screen = &pane->placement.screen;
    return pel_bands_begin(pane->context, pane->type, &drawing, lv_area_get_width(screen),
                           lv_area_get_height(screen), backdrop);
}

/* Begins the pane at its placement, with cells to suit. */
static pel_status place(struct pane *pane) {
    if (!format_of((lv_color_format_t)pane->placement.format)) {
        return PEL_ERROR_FORMAT;
    }
    pel_status status = pane->context ? PEL_OK : create_context(pane, &pane->context);
    if (status != PEL_OK) {
        return status;
    }
    const pel_drawing drawing = placed_drawing(pane);
    status = pel_drawing_reach(pane->context, pane->type, &drawing, &pane->reach);
    if (status != PEL_OK) {
        return status;
    }
    pel_box box;
    status = begin(pane, &box);
    if (status != PEL_OK) {
        return status;
    }
    if (box.x0 >= box.x1 || box.y0 >= box.y1) {
        box = (pel_box){0};
    }
    pane->backdrop = (lv_area_t){box.x0, box.y0, box.x1 - 1, box.y1 - 1};
    lv_area_move(&pane->backdrop, pane->placement.screen.x1, pane->placement.screen.y1);
    pane->columns = (box.x1 - box.x0 + CELL_WIDTH - 1) / CELL_WIDTH;
    pane->rows = (box.y1 - box.y0 + CELL_HEIGHT - 1) / CELL_HEIGHT;
    pane->hashed = false;
    size_t size = sizeof(struct cell) * (size_t)(pane->rows * pane->columns);
    release(NULL, pane->cells, 0);
    pane->cells = allocate(NULL, size);
    if (!pane->cells) {
        return PEL_ERROR_MEMORY;
    }
    memset(pane->cells, 0, size);
    return PEL_OK;
}

/* A pane that was `placed` just now has been begun, and nothing of it has been fed. */
static pel_status renew_backdrop(struct pane *pane, lv_draw_buf_t *strip, bool placed) {
    if (placed) {
        return feed(pane, strip);
    }
    if (pane->hashed && !pane->overwhelmed && !suspects_changed(pane, strip)) {
        return PEL_OK;
    }
    pel_box same;
    pel_status status = begin(pane, &same);
    return status == PEL_OK ? feed(pane, strip) : status;
}

static pel_status bring_up_to_date(struct pane *pane, bool placed) {
    pel_status status = placed ? place(pane) : PEL_OK;
    if (status != PEL_OK || pane->rows == 0 || !(placed || has_suspects(pane))) {
        return status;
    }
    uint32_t width = (uint32_t)lv_area_get_width(&pane->backdrop);
    lv_draw_buf_t borrowed;
    if (borrow_strip(pane->stack->display, width, &borrowed)) {
        return renew_backdrop(pane, &borrowed, placed);
    }
    lv_draw_buf_t *strip = lv_draw_buf_create(
        width, CELL_HEIGHT, (lv_color_format_t)pane->placement.format, LV_STRIDE_AUTO);
    if (!strip) {
        return PEL_ERROR_MEMORY;
    }
    status = renew_backdrop(pane, strip, placed);
    lv_draw_buf_destroy(strip);
    return status;
}

/* Refreshing */

static bool can_be_lowered(const struct pane *pane) {
    return !pane->lowered && !pane->drawing.lean;
}

/* Has the pane drawn lean from now on. */
static void lower(struct pane *pane, pel_status cause) {
    LV_LOG_WARN("a pane is made lean: %s", pel_status_text(cause));
    release_memory(pane);
    pane->lowered = true;
    pane->status = cause;
}

static void start_animation(struct pane *pane, lv_anim_exec_xcb_t step, int32_t from, int32_t to,
                            uint32_t milliseconds) {
    lv_anim_t animation;
    lv_anim_init(&animation);
    lv_anim_set_var(&animation, pane);
    lv_anim_set_exec_cb(&animation, step);
    lv_anim_set_values(&animation, from, to);
    lv_anim_set_duration(&animation, milliseconds);
    lv_anim_start(&animation);
}

/* LVGL takes an animation's first step as it starts, and forbids invalidating while it draws. */
static void step_fade(void *data, int32_t milliseconds) {
    (void)milliseconds;
    const struct pane *pane = data;
    if (!pane->stack->display->rendering_in_progress) {
        lv_obj_invalidate(pane->widget);
    }
}

/* The library times its own fades. The animation only keeps refreshes coming until they are over.
 */
static void follow_backdrop(struct pane *pane) {
    pane->fading = pel_context_fading(pane->context);
    if (pane->fading) {
        start_animation(pane, step_fade, 0, FADE_MS, FADE_MS);
    }
    pel_color ink;
    if (!pane->drawing.auto_ink || pel_context_ink(pane->context, &ink) != PEL_OK) {
        return;
    }
    const uint8_t level = (uint8_t)(ink.g * (UINT8_MAX + 0.5F));
    const lv_color_t color = lv_color_make(level, level, level);
    if (!lv_color_eq(color, lv_obj_get_style_text_color(pane->widget, LV_PART_MAIN))) {
        lv_obj_set_style_text_color(pane->widget, color, LV_PART_MAIN);
    }
}

static void update(struct pane *pane) {
    struct placement placement = placement_of(pane);
    bool was_ready = pane->ready;
    bool placed =
        !was_ready || pane->fading || memcmp(&placement, &pane->placement, sizeof placement) != 0;
    pane->placement = placement;
    pel_status status = bring_up_to_date(pane, placed);
    if (status != PEL_OK && status != PEL_ERROR_FORMAT && can_be_lowered(pane)) {
        lower(pane, status);
        placed = true;
        status = bring_up_to_date(pane, placed);
    }
    if (status != PEL_OK && (was_ready || status != pane->status)) {
        LV_LOG_WARN("a pane is a plain tint: %s", pel_status_text(status));
    }
    if (status != PEL_OK) {
        release_memory(pane);
    }
    pane->status = status == PEL_OK && pane->lowered ? pane->status : status;
    pane->ready = status == PEL_OK;
    pane->overwhelmed = false;
    follow_backdrop(pane);
    if (pane->ready ? placed : was_ready) {
        lv_obj_invalidate(pane->widget);
    }
}

/* A pane that cannot be seen holds no memory. */
static void find_if_shown(struct pane *pane) {
    struct placement placement = placement_of(pane);
    bool was_shown = pane->shown;
    pane->visible = placement.area;
    pane->shown = lv_obj_get_display(pane->widget) == pane->stack->display &&
                  placement.opacity != LV_OPA_TRANSP &&
                  lv_obj_area_is_visible(pane->widget, &pane->visible);
    lv_area_intersect(&pane->visible, &pane->visible, &placement.screen);
    if (was_shown && !pane->shown) {
        pane->stack->freed = pane->stack->freed || pane->context;
        pane->lowered = false;
        pane->status = PEL_OK;
        release_memory(pane);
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
static void update_shown(struct stack *stack) {
    for (stack->updating = stack->lowest; stack->updating;
         stack->updating = stack->updating->above) {
        if (stack->updating->shown) {
            update(stack->updating);
        }
    }
}

/* No pane stays at its full quality while another finds too little of their heap. Returns whether
 * any has given way. */
static bool make_room(struct stack *stack) {
    bool starved = false, any = false;
    for (const struct pane *pane = stack->lowest; pane; pane = pane->above) {
        starved |= pane->options.shares && !pane->ready && pane->status == PEL_ERROR_MEMORY;
    }
    for (struct pane *pane = stack->lowest; pane && starved; pane = pane->above) {
        if (pane->shown && pane->options.shares && can_be_lowered(pane)) {
            lower(pane, PEL_ERROR_MEMORY);
            lv_obj_invalidate(pane->widget);
            any = true;
        }
    }
    return any;
}

static void update_panes(struct stack *stack) {
    for (int i = 0; i < ROOT_COUNT; i++) {
        if (root_at(stack->display, i)) {
            lv_obj_update_layout(root_at(stack->display, i));
        }
    }
    sort_panes(stack);
    for (struct pane *pane = stack->lowest; pane; pane = pane->above) {
        find_if_shown(pane);
    }
    for (struct pane *pane = stack->lowest; pane; pane = pane->above) {
        if (pane->lowered && stack->freed) {
            release_memory(pane);
            pane->lowered = false;
        }
    }
    stack->freed = false;
    update_shown(stack);
    if (make_room(stack)) {
        update_shown(stack);
    }
}

static void display_event(lv_event_t *event) {
    struct stack *stack = lv_event_get_user_data(event);
    lv_event_code_t code = lv_event_get_code(event);
    /* The full mode names no areas, and the partial one asks about made-up ones while it draws. */
    bool full = stack->display->render_mode == LV_DISPLAY_RENDER_MODE_FULL;
    if (code == LV_EVENT_REFR_START) {
        update_panes(stack);
    } else if (code == LV_EVENT_DELETE) {
        for (struct pane *pane = stack->lowest, *next = NULL; pane; pane = next) {
            next = pane->above;
            follow_to_display(pane);
        }
    } else if (code == (full ? LV_EVENT_REFR_REQUEST : LV_EVENT_INVALIDATE_AREA) &&
               !stack->display->rendering_in_progress) {
        struct pane *pane = stack->updating ? stack->updating->above : stack->lowest;
        for (; pane; pane = pane->above) {
            suspect(pane, full ? NULL : lv_event_get_param(event));
        }
    }
}

/* Presses */

static void set_press(void *data, int32_t press) {
    struct pane *pane = data;
    pane->press = press;
    lv_obj_invalidate(pane->widget);
}

/* A key or an encoder presses the middle. */
static void follow_finger(struct pane *pane) {
    lv_area_t area;
    lv_obj_get_coords(pane->widget, &area);
    lv_point_t point = {(area.x1 + area.x2 + 1) / 2, (area.y1 + area.y2 + 1) / 2};
    const lv_indev_t *device = lv_indev_active();
    if (device && lv_indev_get_type(device) == LV_INDEV_TYPE_POINTER) {
        lv_indev_get_point(device, &point);
        lv_obj_transform_point_array(pane->widget, &point, 1,
                                     LV_OBJ_POINT_TRANSFORM_FLAG_INVERSE_RECURSIVE);
    }
    point = (lv_point_t){point.x - area.x1, point.y - area.y1};
    if (point.x != pane->finger.x || point.y != pane->finger.y) {
        pane->finger = point;
        lv_obj_invalidate(pane->widget);
    }
}

/* It goes by the widget's state, so a press that bubbles up from a child does not light it. */
static void press_event(lv_event_t *event) {
    struct pane *pane = lv_event_get_user_data(event);
    lv_event_code_t code = lv_event_get_code(event);
    if (code == LV_EVENT_RELEASED || code == LV_EVENT_PRESS_LOST || code == LV_EVENT_INDEV_RESET ||
        !lv_obj_has_state(pane->widget, LV_STATE_PRESSED)) {
        lv_anim_delete(pane, set_press);
        if (pane->press > 0) {
            start_animation(pane, set_press, pane->press, 0, RELEASE_MS);
        }
        return;
    }
    follow_finger(pane);
    if (code == LV_EVENT_PRESSED) {
        start_animation(pane, set_press, pane->press, PRESS_STEPS, PRESS_MS);
    }
}

/* Panes and their widgets */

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

static void leave_stack(struct pane *pane) {
    struct stack *stack = pane->stack;
    struct pane **link = &stack->lowest;
    while (*link != pane) {
        link = &(*link)->above;
    }
    *link = pane->above;
    stack->freed = stack->freed || pane->context;
    if (!stack->lowest) {
        lv_display_remove_event_cb_with_user_data(stack->display, display_event, stack);
        lv_free(stack);
    }
}

/* LVGL does not tell a widget that it has been moved to another display. Its pane follows when it
 * is first drawn there, or when the old display goes, and shows from the next refresh on. */
static void follow_to_display(struct pane *pane) {
    lv_display_t *display = lv_obj_get_display(pane->widget);
    struct stack *stack = display == pane->stack->display ? NULL : find_or_create_stack(display);
    if (!stack) {
        return;
    }
    leave_stack(pane);
    release_memory(pane);
    pane->shown = false;
    pane->stack = stack;
    pane->above = stack->lowest;
    stack->lowest = pane;
    /* This asks for that refresh. */
    start_animation(pane, step_fade, 0, FADE_MS, FADE_MS);
}

static void destroy_pane(struct pane *pane) {
    leave_stack(pane);
    lv_obj_remove_event_cb_with_user_data(pane->widget, NULL, pane);
    lv_anim_delete(pane, set_press);
    lv_anim_delete(pane, step_fade);
    release_memory(pane);
    lv_free(pane);
}

static void widget_deleted(lv_event_t *event) {
    destroy_pane(lv_event_get_user_data(event));
}

static struct options options_of(const pel_context_options *given) {
    struct options options = {.given = {.struct_size = sizeof options.given},
                              .allocator = {sizeof options.allocator, allocate, release, NULL},
                              .shares = true};
    if (given) {
        options.given = *given;
        options.allocator = given->allocator ? *given->allocator : options.allocator;
        options.shares = !given->allocator && given->memory_limit == 0;
        strncpy(options.isa, given->isa ? given->isa : "", sizeof options.isa - 1);
    }
    return options;
}

/* What the pane's material makes of a plain ground, or else that ground. */
static lv_color_t tint_over(const struct pane *pane, pel_context *context, uint16_t ground) {
    enum {
        SIDE = 16
    };
    uint16_t swatch[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        swatch[i] = ground;
    }
    const pel_pixels pixels = {sizeof pixels, swatch, SIDE, SIDE, .format = PEL_FORMAT_RGB565};
    const pel_drawing *own = &pane->drawing;
    /* So small a scale leaves nothing of blur and bend. */
    const float scale = 1.0F / 1024;
    const pel_drawing drawing = {sizeof drawing,      {0, 0, SIDE / scale, SIDE / scale},
                                 .scale = scale,      .no_dither = true,
                                 .style = own->style, .preset = own->preset,
                                 .tint = own->tint,   .dark = own->dark,
                                 .lean = true};
    (void)(pane->type == PEL_NODE_BLUR ? pel_blur : pel_glass)(context, &pixels, &drawing);
    /* Green gets no more bits than red and blue, or a grey would have a cast. */
    uint16_t middle = swatch[SIDE * SIDE / 2 + SIDE / 2];
    return lv_color_make(middle >> 8 & 0xf8, middle >> 3 & 0xf8, middle << 3 & 0xf8);
}

/* Checks the arguments, and finds the tints while there is memory to do so. */
static pel_status try_out(struct pane *pane) {
    const uint16_t light_ground = 0xf7be, dark_ground = 0x18e3;
    pel_context *context = NULL;
    pel_status status = create_context(pane, &context);
    if (status != PEL_OK) {
        return status;
    }
    pel_drawing lean = pane->drawing;
    lean.lean = true;
    status = pel_drawing_reach(context, pane->type, &lean, &pane->reach);
    pane->tints[0] = tint_over(pane, context, light_ground);
    pane->tints[1] = tint_over(pane, context, dark_ground);
    pel_context_destroy(context);
    return status;
}

/* A theme may fill a widget in some state, such as a checked button. That becomes a wash. */
static void clear_background(lv_obj_t *widget) {
    for (uint32_t i = 0; i < widget->style_cnt; i++) {
        const lv_obj_style_t entry = widget->styles[i];
        lv_style_value_t opacity;
        if (!entry.is_local && !entry.is_trans &&
            lv_obj_style_get_selector_part(entry.selector) == LV_PART_MAIN &&
            lv_style_get_prop(entry.style, LV_STYLE_BG_OPA, &opacity) == LV_STYLE_RES_FOUND &&
            opacity.num > LV_OPA_40) {
            /* This may move the entries up by one, so the same one comes again. */
            lv_obj_set_style_bg_opa(widget, LV_OPA_40, entry.selector);
        }
    }
    lv_obj_set_style_bg_opa(widget, LV_OPA_TRANSP, LV_PART_MAIN);
}

static pel_status refuse(const char *argument, const char *reason) {
    pel_set_argument_error(argument, reason);
    return PEL_ERROR_ARGUMENT;
}

static pel_status refuse_widget(const lv_obj_t *widget) {
    return refuse("widget", widget ? "has no pane" : "is NULL");
}

pel_status pel_lvgl_set_pane(lv_obj_t *widget, pel_node_type type, const pel_drawing *drawing,
                             const pel_context_options *options) {
    static const lv_event_code_t presses[] = {LV_EVENT_PRESSED, LV_EVENT_PRESSING,
                                              LV_EVENT_RELEASED, LV_EVENT_PRESS_LOST,
                                              LV_EVENT_INDEV_RESET};
    struct pane made = {.widget = widget, .type = type, .options = options_of(options)};
    made.drawing = drawing ? *drawing : (pel_drawing){.struct_size = sizeof made.drawing};
    made.drawing.radii = NULL;
    made.drawing.clip = NULL;
    made.drawing.shadow_color = (pel_color){0};
    pel_status status = widget ? try_out(&made) : refuse_widget(widget);
    if (status != PEL_OK) {
        return status;
    }
    struct pane *pane = lv_malloc(sizeof *pane);
    made.stack = pane ? find_or_create_stack(lv_obj_get_display(widget)) : NULL;
    if (!made.stack) {
        lv_free(pane);
        return PEL_ERROR_MEMORY;
    }
    made.above = made.stack->lowest;
    *pane = made;
    pane->stack->lowest = pane;
    pel_lvgl_remove_pane(widget);
    lv_obj_add_event_cb(widget, draw_pane, LV_EVENT_DRAW_MAIN_BEGIN, pane);
    lv_obj_add_event_cb(widget, widget_deleted, LV_EVENT_DELETE, pane);
    for (size_t i = 0; type == PEL_NODE_GLASS && i < sizeof presses / sizeof *presses; i++) {
        lv_obj_add_event_cb(widget, press_event, presses[i], pane);
    }
    clear_background(widget);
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
    return pane ? pane->status : refuse_widget(widget);
}

pel_rung pel_lvgl_pane_rung(lv_obj_t *widget) {
    const struct pane *pane = pane_of(widget);
    if (!pane || (pane->shown && !pane->ready)) {
        return PEL_RUNG_EFFECTS;
    }
    return can_be_lowered(pane) ? PEL_RUNG_FULL : PEL_RUNG_LEAN;
}

pel_status pel_lvgl_set_materialize(lv_obj_t *widget, float amount) {
    struct pane *pane = pane_of(widget);
    if (!pane) {
        return refuse_widget(widget);
    }
    if (!isfinite(amount)) {
        return PEL_ERROR_NUMBER;
    }
    pane->drawing.dematerialize = 1 - LV_CLAMP(0, amount, 1);
    /* No placement has this opacity, so the next refresh places it again. */
    pane->placement.opacity = -1;
    lv_obj_invalidate(widget);
    return PEL_OK;
}

pel_status pel_lvgl_luminance(lv_obj_t *widget, float *out) {
    const struct pane *pane = pane_of(widget);
    if (!pane || !out) {
        return pane ? refuse("out", "is NULL") : refuse_widget(widget);
    }
    return pane->ready ? pel_context_luminance(pane->context, out) : PEL_ERROR_UNAVAILABLE;
}
