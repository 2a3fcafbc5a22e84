/* The adapter for LVGL: its pictures through seeded edits, its work, and its failures. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "../library/support/random.h"
#include "lvgl_private.h"
#include "panel.h"

enum {
    EDITS = 30,
    SEEDS = 2
};

static const lv_display_render_mode_t modes[] = {
    LV_DISPLAY_RENDER_MODE_PARTIAL, LV_DISPLAY_RENDER_MODE_DIRECT, LV_DISPLAY_RENDER_MODE_FULL};
static const lv_color_format_t formats[] = {
    LV_COLOR_FORMAT_RGB565,   LV_COLOR_FORMAT_RGB565_SWAPPED,
    LV_COLOR_FORMAT_RGB888,   LV_COLOR_FORMAT_XRGB8888,
    LV_COLOR_FORMAT_ARGB8888, LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED};

struct page {
    struct box *list, *far, *bar, *label;
};

/* Stripes in a list, a small box that only the blur reaches, and a bar with a label. */
static struct page build_page(void) {
    struct page page = {.list = add_box(&panel.boxes[0], 0, 0, PANEL_WIDTH, PANEL_HEIGHT)};
    for (int32_t i = 0; i < 8; i++) {
        set_color(add_box(page.list, i * 9, i * 23, 130, 15),
                  0xf08010U + 0x1f3b57U * (uint32_t)i % 0xfffff);
    }
    page.far = add_box(&panel.boxes[0], 170, 84, 6, 6);
    set_color(page.far, 0xffffff);
    page.bar = add_box(&panel.boxes[0], 10, 92, 183, 44);
    lv_obj_set_style_radius(page.bar->widget, LV_RADIUS_CIRCLE, LV_PART_MAIN);
    set_pane(page.bar, PEL_NODE_BLUR, (pel_drawing){.sigma = 4});
    page.label = add_box(page.bar, 30, 16, 20, 10);
    set_color(page.label, 0x101010);
    return page;
}

static void set_random_pane(struct random *random, struct box *box) {
    pel_drawing drawing = {0};
    bool glass = !one_in(random, 3);
    if (glass) {
        drawing.preset = (pel_preset)random_int(random, PEL_PRESET_REGULAR, PEL_PRESET_LENS);
    } else {
        drawing.sigma = random_float(random, 1, 12);
    }
    drawing.scale = one_in(random, 4) ? 0.5F : 0;
    drawing.sampling = one_in(random, 4) ? 0.5F : 0;
    drawing.lean = one_in(random, 3);
    lv_obj_set_style_radius(box->widget, random_int(random, 0, 30), LV_PART_MAIN);
    set_pane(box, glass ? PEL_NODE_GLASS : PEL_NODE_BLUR, drawing);
}

static void place_at_random(struct random *random, const struct box *box) {
    int32_t x = random_int(random, -20, 120), width = random_int(random, 1, 150);
    int32_t y = random_int(random, -20, 90), height = random_int(random, 1, 100);
    bool top_level = !lv_obj_get_parent(lv_obj_get_parent(box->widget));
    lv_obj_set_pos(box->widget, top_level ? x : x / 4, top_level ? y : y / 4);
    lv_obj_set_size(box->widget, width, height);
}

static struct box *random_box(struct random *random, int first) {
    return &panel.boxes[random_int(random, first, panel.box_count - 1)];
}

static void add_at_random(struct random *random) {
    const struct box *parent =
        one_in(random, 2) ? random_box(random, 0) : &panel.boxes[one_in(random, 3)];
    if (panel.box_count == MOST_BOXES || !parent->widget ||
        lv_obj_get_style_opa(parent->widget, LV_PART_MAIN) != LV_OPA_COVER) {
        return;
    }
    struct box *box = add_box(parent, 0, 0, 1, 1);
    place_at_random(random, box);
    if (one_in(random, 2)) {
        set_random_pane(random, box);
    } else {
        set_color(box, random_bits(random) >> 8 | 1);
    }
}

static void edit_at_random(struct random *random) {
    struct box *box = random_box(random, 2);
    lv_obj_t *widget = box->widget;
    bool pane = box->drawing.struct_size != 0;
    switch (widget ? random_int(random, 0, 9) : 9) {
    case 0:
        place_at_random(random, box);
        break;
    case 1:
        lv_obj_scroll_by(lv_obj_get_parent(widget), 0, random_int(random, -9, 9), LV_ANIM_OFF);
        break;
    case 2:
        lv_obj_set_flag(widget, LV_OBJ_FLAG_HIDDEN, !lv_obj_has_flag(widget, LV_OBJ_FLAG_HIDDEN));
        break;
    case 3:
        lv_obj_move_to_index(widget, random_int(random, 0, lv_obj_get_index(widget)));
        break;
    case 4:
        lv_obj_delete(widget);
        break;
    case 5:
        if (pane && one_in(random, 2)) {
            remove_pane(box);
        } else {
            set_random_pane(random, box);
        }
        break;
    case 6:
    case 7:
        /* The model has no translucent fills. */
        if (pane && lv_obj_get_child_count(widget) == 0) {
            lv_obj_set_style_opa(widget, (lv_opa_t)random_int(random, 0, 255), LV_PART_MAIN);
        } else if (box->color) {
            set_color(box, random_bits(random) >> 8 | 1);
        }
        break;
    default:
        add_at_random(random);
    }
}

static void check_edits(lv_display_render_mode_t mode, lv_color_format_t format, uint64_t seed) {
    struct random random = {seed};
    panel_open(mode, format);
    build_page();
    for (int step = 0; step < EDITS; step++) {
        panel_refresh();
        if (!panel_is_right()) {
            fail_msg("mode %d, format %d, seed %d, step %d", mode, format, (int)seed, step);
        }
        do {
            edit_at_random(&random);
        } while (one_in(&random, 2));
    }
    panel_close();
}

static void every_mode_and_format_equals_a_whole_frame(void **state) {
    (void)state;
    uint64_t seed = 0;
    for (size_t mode = 0; mode < sizeof modes / sizeof *modes; mode++) {
        for (size_t i = 0; i < SEEDS * (sizeof formats / sizeof *formats); i++) {
            check_edits(modes[mode], formats[i / SEEDS], ++seed);
        }
    }
}

static void a_change_on_the_pane_feeds_nothing(void **state) {
    (void)state;
    panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_RGB565);
    struct page page = build_page();
    panel_refresh();
    set_color(page.label, 0xff0000);
    panel_refresh();
    assert_true(panel_is_right());
    assert_int_equal(page.far->draws, 0);
    assert_int_equal(panel.flushed_pixels, 20 * 10);

    panel_refresh();
    assert_int_equal(panel.boxes[0].draws, 0);
    panel_close();
}

static void a_change_beside_the_pane_redraws_what_it_reaches(void **state) {
    (void)state;
    panel_open(LV_DISPLAY_RENDER_MODE_DIRECT, LV_COLOR_FORMAT_XRGB8888);
    struct page page = build_page();
    panel_refresh();
    set_color(page.far, 0xff0000);
    panel_refresh();
    assert_true(panel_is_right());
    assert_in_range(panel.flushed_pixels, 6 * 6 + 1, 183 * 44 / 3);
    assert_int_equal(page.label->draws, 0);
    panel_close();
}

static void a_pane_that_sinks_forgets_what_was_under_it(void **state) {
    (void)state;
    panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_RGB888);
    struct page page = build_page();
    lv_obj_set_pos(page.far->widget, 0, 70);
    lv_obj_set_size(page.far->widget, PANEL_WIDTH, 4);
    set_pane(page.bar, PEL_NODE_BLUR, (pel_drawing){.sigma = 16});
    panel_refresh();
    lv_obj_move_to_index(page.bar->widget, 1);
    panel_refresh();
    assert_true(panel_is_right());
    panel_close();
}

static void the_bar_of_the_manual_is_drawn(void **state) {
    (void)state;
    panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_RGB565);
    lv_obj_t *screen = panel.boxes[0].widget;
    build_page();

    lv_obj_t *bar = lv_obj_create(screen);
    lv_obj_set_pos(bar, 20, 80);
    lv_obj_set_size(bar, 160, 56);
    lv_obj_set_style_radius(bar, LV_RADIUS_CIRCLE, LV_PART_MAIN);
    lv_obj_set_style_border_width(bar, 0, LV_PART_MAIN);

    pel_drawing glass = PEL_DRAWING(.preset = PEL_PRESET_REGULAR, .lean = true);
    pel_status status = pel_lvgl_set_pane(bar, PEL_NODE_GLASS, &glass, NULL);

    assert_int_equal(status, PEL_OK);
    lv_obj_set_user_data(bar, &(struct box){bar, .type = PEL_NODE_GLASS, .drawing = glass});
    panel_refresh();
    assert_true(panel_is_right());
    panel_close();
}

static void *allocate_if(void *allowed, size_t size) {
    return *(bool *)allowed ? malloc(size) : NULL;
}

static void release(void *allowed, void *memory, size_t size) {
    (void)allowed;
    (void)size;
    free(memory);
}

static void expect_rung(const struct box *box, pel_rung rung, pel_status status) {
    assert_int_equal(pel_lvgl_pane_rung(box->widget), rung);
    assert_int_equal(pel_lvgl_pane_status(box->widget), status);
}

static void with_no_memory_it_is_a_legible_tint_and_recovers(void **state) {
    (void)state;
    bool allowed = true;
    pel_allocator allocator =
        PEL_ALLOCATOR(.allocate = allocate_if, .release = release, .data = &allowed);
    pel_context_options options = PEL_CONTEXT_OPTIONS(.allocator = &allocator);
    panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_XRGB8888);
    struct page page = build_page();
    struct box *bar = page.bar;
    bar->drawing.tint = PEL_COLOR(1, 1, 1, 0.25F);
    assert_int_equal(pel_lvgl_set_pane(bar->widget, bar->type, &bar->drawing, &options), PEL_OK);

    allowed = false;
    for (int light_text = 0; light_text < 2; light_text++) {
        lv_obj_set_style_text_color(page.label->widget, lv_color_hex(light_text ? 0xffffff : 0),
                                    LV_PART_MAIN);
        lv_obj_invalidate(bar->widget);
        panel_refresh();
        expect_rung(bar, PEL_RUNG_EFFECTS, PEL_ERROR_MEMORY);
        for (int32_t y = 93; y < 135; y++) {
            assert_in_range(panel_green(100, y), light_text ? 80 : 240, light_text ? 90 : 250);
        }
    }

    allowed = true;
    panel_refresh();
    expect_rung(bar, PEL_RUNG_LEAN, PEL_ERROR_MEMORY);
    bar->drawing.lean = true;
    assert_true(panel_is_right());
    panel_close();
}

static struct box *add_glass(const struct box *parent, int32_t y, pel_preset preset) {
    struct box *box = add_box(parent, 10, y, 180, 56);
    lv_obj_set_style_radius(box->widget, 28, LV_PART_MAIN);
    set_pane(box, PEL_NODE_GLASS, (pel_drawing){.preset = preset});
    return box;
}

static void panes_go_lean_before_any_goes_without(void **state) {
    (void)state;
    panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_RGB565);
    remove_pane(build_page().bar);
    struct box *first = add_glass(&panel.boxes[0], 10, PEL_PRESET_CLEAR);
    panel_refresh();
    struct box *second = add_glass(&panel.boxes[0], 80, PEL_PRESET_CLEAR);
    lvgl_heap.limit = lvgl_heap.bytes + 2 * 1024;
    panel_refresh();
    expect_rung(second, PEL_RUNG_LEAN, PEL_ERROR_MEMORY);
    expect_rung(first, PEL_RUNG_LEAN, PEL_ERROR_MEMORY);
    first->drawing.lean = second->drawing.lean = true;
    assert_true(panel_is_right());

    lvgl_heap.limit += 16 * 1024;
    lv_obj_set_flag(second->widget, LV_OBJ_FLAG_HIDDEN, true);
    panel_refresh();
    expect_rung(first, PEL_RUNG_FULL, PEL_OK);
    first->drawing.lean = false;
    assert_true(panel_is_right());
    lvgl_heap.limit = 0;
    panel_close();
}

static void panes_that_cannot_be_seen_hold_no_memory(void **state) {
    (void)state;
    const size_t little = 1024;
    panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_RGB565);
    lv_obj_t *other_screen = lv_obj_create(NULL);
    struct box *first = add_glass(&panel.boxes[0], 10, PEL_PRESET_CHROME);
    struct box *second = add_glass(&panel.boxes[0], 130, PEL_PRESET_CHROME);
    lv_obj_set_size(first->widget, 180, 20);
    const size_t unseen = lvgl_heap.bytes;
    panel_refresh();
    const size_t both = lvgl_heap.bytes - unseen;
    lv_obj_set_flag(second->widget, LV_OBJ_FLAG_HIDDEN, true);
    lv_obj_invalidate(first->widget);
    panel_refresh();
    assert_true(panel_is_right());
    /* They share their scratch. */
    assert_in_range(lvgl_heap.bytes - unseen, both * 6 / 10, both - 4 * little);

    lv_screen_load(other_screen);
    panel_refresh();
    assert_in_range(lvgl_heap.bytes, 0, unseen + little);
    lv_screen_load(panel.boxes[0].widget);
    panel_refresh();
    assert_true(panel_is_right());
    lv_obj_delete(other_screen);
    panel_close();
}

/* A cache that holds all that was drawn: rows that are invalidated unflushed are lost. */
static lv_area_t flushed_rows;

static void flush_cache(const lv_draw_buf_t *buffer, const lv_area_t *area) {
    (void)buffer;
    flushed_rows = *area;
}

static void invalidate_cache(const lv_draw_buf_t *buffer, const lv_area_t *area) {
    for (int32_t y = area->y1; y <= area->y2; y++) {
        if (y < flushed_rows.y1 || y > flushed_rows.y2) {
            memset(buffer->data + (size_t)y * buffer->header.stride, 0, buffer->header.stride);
        }
    }
    flushed_rows = (lv_area_t){0, 0, -1, -1};
}

static void a_data_cache_loses_nothing(void **state) {
    (void)state;
    lv_draw_buf_handlers_t *handlers = lv_draw_buf_get_handlers();
    handlers->flush_cache_cb = flush_cache;
    handlers->invalidate_cache_cb = invalidate_cache;
    panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_RGB565);
    build_page();
    panel_refresh();
    handlers->flush_cache_cb = handlers->invalidate_cache_cb = NULL;
    assert_true(panel_is_right());
    panel_close();
}

static void a_checked_widget_shows_its_glass(void **state) {
    (void)state;
    panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_RGB565);
    lv_style_t filled;
    lv_style_init(&filled);
    lv_style_set_bg_opa(&filled, LV_OPA_COVER);
    struct box *button = add_box(&panel.boxes[0], 10, 10, 100, 40);
    lv_obj_add_style(button->widget, &filled, LV_STATE_CHECKED);
    set_pane(button, PEL_NODE_GLASS, (pel_drawing){0});
    assert_int_equal(lv_obj_get_style_bg_opa(button->widget, LV_PART_MAIN), LV_OPA_TRANSP);
    lv_obj_set_state(button->widget, LV_STATE_CHECKED, true);
    assert_int_equal(lv_obj_get_style_bg_opa(button->widget, LV_PART_MAIN), LV_OPA_40);
    panel_close();
    lv_style_reset(&filled);
}

/* A pane in the top of a holder, which is turned upside down, against one placed there upright. */
static void a_turned_pane_shows_what_is_behind_it(void **state) {
    (void)state;
    panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_XRGB8888);
    remove_pane(build_page().bar);
    struct box *holder = add_box(&panel.boxes[0], 20, 10, 161, 121);
    struct box *pane = add_box(holder, 10, 5, 100, 40);
    set_pane(pane, PEL_NODE_BLUR, (pel_drawing){.sigma = 3});
    lv_obj_set_style_transform_pivot_x(holder->widget, 80, LV_PART_MAIN);
    lv_obj_set_style_transform_pivot_y(holder->widget, 60, LV_PART_MAIN);
    lv_obj_set_style_transform_rotation(holder->widget, 1800, LV_PART_MAIN);
    panel_refresh();
    lv_obj_set_pos(pane->widget, 51, 76);
    lv_obj_update_layout(panel.boxes[0].widget);
    assert_false(panel_is_right());
    for (int32_t y = 88; y < 124; y++) {
        for (int32_t x = 73; x < 169; x++) {
            assert_in_range(abs(panel_green(x, y) - expected_green(x, y)), 0, 8);
        }
    }
    panel_close();
}

static void press_for(lv_obj_t *widget, bool pressed, uint32_t milliseconds) {
    lv_obj_set_state(widget, LV_STATE_PRESSED, pressed);
    lv_obj_send_event(widget, pressed ? LV_EVENT_PRESSED : LV_EVENT_RELEASED, NULL);
    lv_tick_inc(milliseconds);
    lv_anim_refr_now();
    panel_refresh();
}

static void glass_lights_up_while_it_is_pressed(void **state) {
    (void)state;
    panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_RGB565);
    build_page();
    struct box *button = add_glass(&panel.boxes[0], 10, PEL_PRESET_CLEAR);
    panel_refresh();
    press_for(button->widget, true, 1000);
    button->drawing.press = 1;
    button->drawing.press_point = PEL_POINT(90, 28);
    assert_true(panel_is_right());
    press_for(button->widget, false, 1000);
    button->drawing.press = 0;
    assert_true(panel_is_right());

    press_for(button->widget, true, 10);
    lv_obj_delete(button->widget);
    lv_tick_inc(10);
    lv_anim_refr_now();
    panel_close();
}

static void it_materializes_and_tells_the_luminance(void **state) {
    (void)state;
    panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_RGB565);
    set_color(&panel.boxes[0], 0xc0c0c0);
    struct box *glass = add_glass(&panel.boxes[0], 10, PEL_PRESET_REGULAR);
    float luminance = 0;
    assert_int_equal(pel_lvgl_luminance(glass->widget, &luminance), PEL_ERROR_UNAVAILABLE);
    panel_refresh();
    assert_int_equal(pel_lvgl_luminance(glass->widget, &luminance), PEL_OK);
    assert_in_range(luminance * 255, 192, 199);
    assert_int_equal(pel_lvgl_set_materialize(glass->widget, 0.25F), PEL_OK);
    panel_refresh();
    glass->drawing.dematerialize = 0.75F;
    assert_true(panel_is_right());
    panel_close();
}

static uint32_t text_level(const struct box *box) {
    return lv_color_luminance(lv_obj_get_style_text_color(box->widget, LV_PART_MAIN));
}

static void glass_and_its_text_fade_with_the_backdrop(void **state) {
    (void)state;
    for (int lean = 0; lean <= 1; lean++) {
        panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_RGB565);
        set_color(&panel.boxes[0], 0x101010);
        struct box *glass = add_glass(&panel.boxes[0], 10, PEL_PRESET_AUTO);
        set_pane(glass, PEL_NODE_GLASS,
                 (pel_drawing){.preset = PEL_PRESET_AUTO, .auto_ink = true, .lean = lean});
        panel_refresh();
        assert_true(panel_is_right() && text_level(glass) == 255);
        set_color(&panel.boxes[0], 0xf0f0f0);
        for (int step = 0; step <= 2; step++) {
            lv_tick_inc(100);
            lv_anim_refr_now();
            panel_refresh();
            assert_in_range(text_level(glass), (2 - step) * 127, (2 - step) * 128);
        }
        assert_true(panel_is_right());
        panel_close();
    }
}

static void a_pane_follows_its_widget_to_another_display(void **state) {
    (void)state;
    for (int old_one_goes_first = 0; old_one_goes_first <= 1; old_one_goes_first++) {
        panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_XRGB8888);
        lv_display_t *old = lv_display_create(PANEL_WIDTH, PANEL_HEIGHT);
        build_page();
        struct box *pane =
            add_box(&(struct box){.widget = lv_display_get_screen_active(old)}, 20, 10, 90, 50);
        set_pane(pane, PEL_NODE_BLUR, (pel_drawing){.sigma = 4});
        lv_obj_set_parent(pane->widget, panel.boxes[0].widget);
        if (old_one_goes_first) {
            lv_display_delete(old);
        }
        panel_refresh();
        lv_tick_inc(30);
        lv_anim_refr_now();
        panel_refresh();
        assert_true(panel_is_right());
        panel_close();
        if (!old_one_goes_first) {
            lv_display_delete(old);
        }
    }
}

static void bad_arguments_change_nothing(void **state) {
    (void)state;
    panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_RGB565);
    struct page page = build_page();
    lv_obj_t *bar = page.bar->widget;
    pel_drawing negative = PEL_DRAWING(.sigma = -1);
    assert_int_equal(pel_lvgl_set_pane(NULL, PEL_NODE_BLUR, NULL, NULL), PEL_ERROR_ARGUMENT);
    assert_int_not_equal(pel_lvgl_set_pane(bar, PEL_NODE_RECT, NULL, NULL), PEL_OK);
    assert_int_equal(pel_lvgl_set_pane(bar, PEL_NODE_BLUR, &negative, NULL), PEL_ERROR_NUMBER);
    assert_int_equal(pel_lvgl_pane_status(page.label->widget), PEL_ERROR_ARGUMENT);
    pel_lvgl_remove_pane(page.label->widget);
    pel_lvgl_remove_pane(NULL);
    panel_refresh();
    assert_true(panel_is_right());
    panel_close();
}

static void a_grey_display_is_reported(void **state) {
    (void)state;
    panel_open(LV_DISPLAY_RENDER_MODE_PARTIAL, LV_COLOR_FORMAT_L8);
    struct page page = build_page();
    panel_refresh();
    assert_int_equal(pel_lvgl_pane_status(page.bar->widget), PEL_ERROR_FORMAT);
    panel_close();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_and_format_equals_a_whole_frame),
        cmocka_unit_test(a_change_on_the_pane_feeds_nothing),
        cmocka_unit_test(a_change_beside_the_pane_redraws_what_it_reaches),
        cmocka_unit_test(a_pane_that_sinks_forgets_what_was_under_it),
        cmocka_unit_test(the_bar_of_the_manual_is_drawn),
        cmocka_unit_test(with_no_memory_it_is_a_legible_tint_and_recovers),
        cmocka_unit_test(panes_go_lean_before_any_goes_without),
        cmocka_unit_test(panes_that_cannot_be_seen_hold_no_memory),
        cmocka_unit_test(a_data_cache_loses_nothing),
        cmocka_unit_test(a_checked_widget_shows_its_glass),
        cmocka_unit_test(a_turned_pane_shows_what_is_behind_it),
        cmocka_unit_test(glass_lights_up_while_it_is_pressed),
        cmocka_unit_test(it_materializes_and_tells_the_luminance),
        cmocka_unit_test(glass_and_its_text_fade_with_the_backdrop),
        cmocka_unit_test(a_pane_follows_its_widget_to_another_display),
        cmocka_unit_test(bad_arguments_change_nothing),
        cmocka_unit_test(a_grey_display_is_reported),
    };
    lv_init();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
