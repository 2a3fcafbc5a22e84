/* SVG path data, and how paths are filled. */
#include <stdlib.h>
#include <string.h>

#include "support/stage.h"

static pel_node *add_white_path(struct stage *stage, const char *svg) {
    return with_path(stage, add_rect(stage, SCREEN, WHITE), svg);
}

static const struct surface *draw_svg(struct stage *stage, const char *svg) {
    check_context("\"%.60s\"", svg);
    OK(pel_path_set_svg(stage->path, svg, NULL));
    return draw(stage);
}

static double white_area(const struct surface *surface) {
    double area = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        area += channel(surface_get(surface, i % WIDTH, i / WIDTH), 1) / 255.0;
    }
    return area;
}

static void malformed_data_is_refused_at_its_offset(struct stage *stage) {
    static const struct {
        const char *svg;
        size_t offset;
        pel_status status;
    } cases[] = {{"L1 1", 0, PEL_ERROR_SYNTAX},
                 {"  7 7", 2, PEL_ERROR_SYNTAX},
                 {"M", 1, PEL_ERROR_SYNTAX},
                 {"M1", 2, PEL_ERROR_SYNTAX},
                 {"M1 1 X2 2", 5, PEL_ERROR_SYNTAX},
                 {"M1 1L2,,2", 7, PEL_ERROR_SYNTAX},
                 {"M,1 1", 1, PEL_ERROR_SYNTAX},
                 {"M1 1L- 2", 5, PEL_ERROR_SYNTAX},
                 {"M1 1L. 2", 5, PEL_ERROR_SYNTAX},
                 {"M1 1L2e 2", 6, PEL_ERROR_SYNTAX},
                 {"M1 1Lnan 2", 5, PEL_ERROR_SYNTAX},
                 {"M1 1C1 2 3 4 5z", 14, PEL_ERROR_SYNTAX},
                 {"M1 1z 5 5", 6, PEL_ERROR_SYNTAX},
                 {"M1 1A5 5 0 2 0 9 9", 11, PEL_ERROR_SYNTAX},
                 {"M1 1\xc3\xa9", 4, PEL_ERROR_SYNTAX},
                 {"M1 1%n%s", 4, PEL_ERROR_SYNTAX},
                 {"M1 1L1e39 2", 5, PEL_ERROR_NUMBER},
                 {"M1 -1e99999999999999", 3, PEL_ERROR_NUMBER}};
    add_white_path(stage, "M9 9H99V99");
    struct surface *before = snapshot(stage);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t offset = SIZE_MAX;
        check_context("\"%s\"", cases[i].svg);
        FAILS(cases[i].status, pel_path_set_svg(stage->path, cases[i].svg, &offset));
        EXPECT_EQUAL(offset, cases[i].offset);
        FAILS(cases[i].status, pel_path_set_svg(stage->path, cases[i].svg, NULL));
    }
    EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NEVER);
    use_view(stage, (struct view_setup){0});
    surface_expect_same(draw(stage), before, "after refused data");
}

static void spellings_of_one_path_draw_the_same(struct stage *stage) {
    static const char *const pairs[][2] = {
        {"M10 10L90 10L90 70Z", "m10,10 80,0 0,60z"},
        {"M10 10L90 10L90 70Z", "\t M 1e1 +10.\nH.9E+2\r\nv6000e-2 "},
        {"M10 10L90 10L90 70Z", "M10 10 90 10 90 70"},
        {"M90.5 0.5L10 50L9.25 0.75", "M90.5.5 10 50l-.75-49.25"},
        {"M10 10H50V50ZM20 70H60V99Z", "M10 10h40v40zm10 60h40v29z"},
        {"M10 10H50V50ZM10 10V90H30", "M10 10H50V50ZV90H30"},
        {"M10 70C10 10 60 10 60 70C60 130 120 130 120 70", "M10 70c0-60 50-60 50 0s60 60 60 0"},
        {"M10 70L20 20C20 20 90 10 120 70", "M10 70L20 20S90 10 120 70"},
        {"M10 70Q40 10 70 70Q100 130 130 70", "M10 70q30-60 60 0t60 0"},
        {"M10 70Q40 10 70 70", "M10 70C30 30 50 30 70 70"},
        {"M20 70A40 40 0 0 1 100 70", "M20 70a40 40 0 0180 0"},
        {"M20 70A40 40 0 0 1 100 70", "M20 70A-1 1 0 0 1 100 70"},
        {"M20 70A40 20 0 0 1 100 70", "M20 70A20 40 90 0 1 100 70"},
        {"M20 70L100 70L60 9", "M20 70A0 40 0 0 1 100 70A9 9 0 1 1 100 70L60 9"}};
    add_white_path(stage, "");
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct surface *first = keep(stage, surface_clone(draw_svg(stage, pairs[i][0])));
        EXPECT_AT_LEAST(white_area(first), 500);
        EXPECT_WITHIN(surface_difference(draw_svg(stage, pairs[i][1]), first, SCREEN_BOX), 0, 2);
    }
}

static void calls_draw_what_the_data_does(struct stage *stage) {
    add_white_path(stage, "M0 0L90 10Q150 60 90 90C60 140 30 60 10 90M120 100H180V140");
    struct surface *wanted = snapshot(stage);
    OK(pel_path_clear(stage->path));
    EXPECT_EQUAL(white_area(draw(stage)), 0);
    OK(pel_path_line_to(stage->path, (pel_point){90, 10}));
    OK(pel_path_quadratic_to(stage->path, (pel_point){150, 60}, (pel_point){90, 90}));
    OK(pel_path_cubic_to(stage->path, (pel_point){60, 140}, (pel_point){30, 60},
                         (pel_point){10, 90}));
    OK(pel_path_move_to(stage->path, (pel_point){120, 100}));
    OK(pel_path_line_to(stage->path, (pel_point){180, 100}));
    OK(pel_path_line_to(stage->path, (pel_point){180, 140}));
    pel_path_destroy(stage->path);
    surface_expect_same(draw(stage), wanted, "from calls");
}

static void fills_have_the_right_area_by_the_non_zero_rule(struct stage *stage) {
    const double pi = acos(-1);
    const struct {
        const char *svg;
        double area;
        pel_point inside, outside;
    } cases[] = {{"M10.5 10.25h80v60", 2400, {80, 20}, {20, 60}},
                 {"M10 10h80v80h-80zM30 30v40h40v-40z", 4800, {20, 20}, {50, 50}},
                 {"M10 10h80v80h-80zM30 30h40v40h-40z", 6400, {50, 50}, {95, 50}},
                 {"M10 10h60v60h-60zM40 40h60v60h-60z", 6300, {50, 50}, {80, 20}},
                 {"M10 10L90 90V10L10 90", 3200, {20, 50}, {50, 20}},
                 {"M10 10h80v80h-80zh80v80h-80z", 6400, {50, 50}, {95, 50}},
                 {"M-1e6-1e6H50V1e6H-1e6", 50 * HEIGHT, {20, 50}, {60, 50}},
                 {"M90 70V20A50 50 0 0 1 140 70", pi * 2500 / 4, {120, 40}, {60, 100}},
                 {"M90 70V20A50 50 0 1 0 140 70", pi * 2500 * 3 / 4, {60, 100}, {120, 40}},
                 {"M90 70V20A50 50 0 0 0 140 70", 2500 - pi * 2500 / 4, {94, 66}, {114, 46}},
                 {"M50 30A56.5685 20 45 0 0 130 110A56.5685 20 45 0 0 50 30",
                  pi * 56.5685 * 20,
                  {120, 100},
                  {120, 40}}};
    add_white_path(stage, "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct surface *picture = draw_svg(stage, cases[i].svg);
        pel_point inside = cases[i].inside, outside = cases[i].outside;
        EXPECT_WITHIN(white_area(picture) - cases[i].area, -12, 12);
        EXPECT_EQUAL(surface_get(picture, inside.x, inside.y), grey(255));
        EXPECT_EQUAL(surface_get(picture, outside.x, outside.y), grey(0));
        EXPECT(pel_scene_node_at(stage->scene, inside, NULL));
        EXPECT(!pel_scene_node_at(stage->scene, outside, NULL));
    }
}

static void a_path_that_overlaps_itself_has_its_union_s_edges(struct stage *stage) {
    static const char *const pairs[][2] = {
        {"M10.4 10.3h80v60h-80z", "M10.4 10.3h80v60h-80zh80v60h-80z"},
        {"M20 60a40 30 0 1 1 0 1z", "M20 60a40 30 0 1 1 0 1za40 30 0 1 1 0 1za40 30 0 1 1 0 1z"},
        {"M10.4 10.3h80v60h-80z", "M10.4 10.3h50v60h-50zm30 0h50v60h-50z"},
        {"M10.5 10.5h80v60h-80z", "M10.5 10.5h40v60h-40zm80 0h-40v60h40z"}};
    pel_node *node = add_white_path(stage, "");
    for (size_t i = 0; i < 2 * COUNT_OF(pairs); i++) {
        bool bordered = i >= COUNT_OF(pairs);
        OK(pel_node_set_border(node, bordered ? 3 : 0, RED));
        const char *const *pair = pairs[i % COUNT_OF(pairs)];
        struct surface *wanted = keep(stage, surface_clone(draw_svg(stage, pair[0])));
        EXPECT_WITHIN(surface_difference(draw_svg(stage, pair[1]), wanted, SCREEN_BOX), 0, 4);
    }
}

/* 4,000 lines across a tall node are past the limit of what is kept in order. */
static void a_path_too_intricate_to_sort_still_follows_its_rule(struct stage *stage) {
    const int lines = 4000, tall = 2000;
    pel_node *node = add_white_path(stage, "M10 -9H90V2100H10ZM30 -9H70V2100H30Z");
    OK(pel_node_set_rect(node, (pel_rect){0, 0, WIDTH, tall}));
    OK(pel_path_move_to(stage->path, (pel_point){120, 0}));
    for (int i = 1; i <= lines; i++) {
        OK(pel_path_line_to(stage->path, (pel_point){120, i % 2 ? tall : 0}));
    }
    EXPECT_EQUAL(white_area(draw(stage)), 80 * HEIGHT);
    OK(pel_node_set_fill_rule(node, PEL_FILL_EVENODD));
    EXPECT_EQUAL(white_area(draw(stage)), 40 * HEIGHT);
}

static void paths_without_area_draw_nothing(struct stage *stage) {
    static const char *const empties[] = {"",           " \n",        "M9 9",          "M9 9z",
                                          "M9 9L90 70", "M9 9H90H40", "M900 900h50v50"};
    struct surface *wallpaper = add_wallpaper(stage);
    pel_node *pane = with_path(stage, add_glass(stage, SCREEN, PEL_PRESET_THICK), "");
    OK(pel_node_set_shadow(pane, 3, (pel_point){2, 2}, SHADE));
    OK(pel_node_set_border(pane, 2, RED));
    for (size_t i = 0; i < COUNT_OF(empties); i++) {
        EXPECT_EQUAL(surface_difference(draw_svg(stage, empties[i]), wallpaper, SCREEN_BOX), 0);
    }
}

static void a_path_is_cut_to_its_rect_or_stretched_with_its_box(struct stage *stage) {
    pel_node *node = add_white_path(stage, "M0 0H100V100H0");
    OK(pel_node_set_rect(node, (pel_rect){20, 30, 150, 60}));
    EXPECT_EQUAL(white_area(draw(stage)), 100 * 60);
    OK(pel_node_set_path(node, stage->path, (pel_point){200, 400}));
    EXPECT_EQUAL(white_area(draw(stage)), 75 * 15);
    EXPECT_EQUAL(surface_get(draw(stage), 20, 30), grey(255));
    OK(pel_node_set_path(node, NULL, (pel_point){0, 0}));
    EXPECT_EQUAL(white_area(draw(stage)), 150 * 60);
}

static void a_path_s_length_has_a_limit(struct stage *stage) {
    static const char start[] = "M9 9h50v50", step[] = "h0";
    const size_t full = strlen(start) + (PEL_MAX_PATH_SEGMENTS - 3) * strlen(step);
    char *svg = must_allocate(full + 1000 * strlen(step) + 1);
    memcpy(svg, start, sizeof start);
    for (size_t at = strlen(start); at < full + 1000 * strlen(step); at += strlen(step)) {
        memcpy(svg + at, step, sizeof step);
    }
    size_t offset = 0;
    add_white_path(stage, "");
    FAILS(PEL_ERROR_LIMIT, pel_path_set_svg(stage->path, svg, &offset));
    EXPECT_WITHIN(offset, full, full + strlen(step));
    svg[full] = '\0';
    EXPECT_WITHIN(white_area(draw_svg(stage, svg)), 1249, 1251);
    FAILS(PEL_ERROR_LIMIT, pel_path_line_to(stage->path, (pel_point){0, 0}));
    EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NEVER);
    free(svg);
}

int main(void) {
    static const struct test tests[] = {
        TEST(malformed_data_is_refused_at_its_offset),
        TEST(spellings_of_one_path_draw_the_same),
        TEST(calls_draw_what_the_data_does),
        TEST(fills_have_the_right_area_by_the_non_zero_rule),
        TEST(a_path_that_overlaps_itself_has_its_union_s_edges),
        TEST(a_path_too_intricate_to_sort_still_follows_its_rule),
        TEST(paths_without_area_draw_nothing),
        TEST(a_path_is_cut_to_its_rect_or_stretched_with_its_box),
        TEST(a_path_s_length_has_a_limit),
    };
    return stage_run(tests, COUNT_OF(tests));
}
