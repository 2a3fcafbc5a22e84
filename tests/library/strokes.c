/* Strokes, fill rules and arcs, against what geometry says of each pixel. */
#include "support/judge.h"
#include "support/random.h"

enum {
    MOST_POINTS = 12,
    /* Samples to a pixel, each way, where an edge passes. */
    FINENESS = 24
};

struct figure {
    pel_point points[MOST_POINTS + 1];
    int count;
    float stroke;
    pel_fill_rule rule;
};

static double ink(const struct surface *picture) {
    double area = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        area += channel(surface_get(picture, i % WIDTH, i / WIDTH), 1) / 255.0;
    }
    return area;
}

static pel_node *add_stroke(struct stage *stage, const char *svg, float width) {
    pel_node *node = with_path(stage, add_rect(stage, SCREEN, WHITE), svg);
    OK(pel_node_set_stroke(node, width));
    return node;
}

static double distance_to_lines(const struct figure *figure, double x, double y) {
    double least = INFINITY;
    for (const pel_point *a = figure->points; a + 1 < figure->points + figure->count; a++) {
        double dx = a[1].x - a->x, dy = a[1].y - a->y, px = x - a->x, py = y - a->y;
        double share = fmax(0, fmin((px * dx + py * dy) / fmax(dx * dx + dy * dy, 1e-20), 1));
        least = fmin(least, pow(px - share * dx, 2) + pow(py - share * dy, 2));
    }
    return sqrt(least);
}

static bool holds(const struct figure *figure, double x, double y) {
    if (figure->stroke > 0) {
        return distance_to_lines(figure, x, y) < figure->stroke / 2;
    }
    int winding = 0;
    for (const pel_point *a = figure->points; a + 1 < figure->points + figure->count; a++) {
        if ((a->y <= y) != (a[1].y <= y) &&
            a->x + (a[1].x - a->x) * (y - a->y) / (a[1].y - a->y) > x) {
            winding += a[1].y > a->y ? 1 : -1;
        }
    }
    return figure->rule == PEL_FILL_EVENODD ? winding % 2 != 0 : winding != 0;
}

static double distance_to_edge(const struct figure *figure, double x, double y) {
    return fabs(distance_to_lines(figure, x, y) - figure->stroke / 2);
}

static double coverage_of(const struct figure *figure, int x, int y) {
    if (distance_to_edge(figure, x + 0.5, y + 0.5) > 0.75) {
        return holds(figure, x + 0.5, y + 0.5);
    }
    /* Each sample has a row and a column of its own. */
    const int samples = FINENESS * FINENESS;
    int inside = 0;
    for (int i = 0; i < samples; i++) {
        inside += holds(figure, x + (i + 0.5) / samples,
                        y + (i * (FINENESS + 1) % samples + 0.5) / samples);
    }
    return (double)inside / samples;
}

/* Its lines are long or short, may turn straight back, and may leave the screen. */
static struct figure random_figure(struct random *random) {
    struct figure figure = {.points = {{60, 50}}};
    figure.count = random_int(random, 2, MOST_POINTS);
    figure.stroke = one_in(random, 3) ? 0 : random_float(random, 0.3F, one_in(random, 2) ? 3 : 30);
    figure.rule = random_int(random, PEL_FILL_NONZERO, PEL_FILL_EVENODD);
    float stride = one_in(random, 2) ? 40 : 6;
    for (pel_point *at = figure.points + 1; at < figure.points + figure.count; at++) {
        at->x = at[-1].x + random_float(random, -stride, stride);
        at->y = at[-1].y + (one_in(random, 6) ? 0 : random_float(random, -stride, stride));
        *at = at > figure.points + 1 && one_in(random, 8) ? at[-2] : *at;
    }
    if (figure.stroke == 0 || one_in(random, 2)) {
        figure.points[figure.count++] = figure.points[0];
    }
    return figure;
}

static void each_pixel_has_its_true_coverage_and_is_hit(struct stage *stage) {
    pel_node *node = add_stroke(stage, "", 0);
    for (uint32_t seed = 1; seed <= 60; seed++) {
        check_context("seed %u", seed);
        struct random random = {seed};
        const struct figure figure = random_figure(&random);
        OK(pel_node_set_stroke(node, figure.stroke));
        OK(pel_node_set_fill_rule(node, figure.rule));
        OK(pel_path_clear(stage->path));
        for (int i = 0; i < figure.count; i++) {
            OK((i ? pel_path_line_to : pel_path_move_to)(stage->path, figure.points[i]));
        }
        const struct surface *picture = draw(stage);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH, y = i / WIDTH;
            double wanted = 255 * coverage_of(&figure, x, y);
            int got = channel(surface_get(picture, x, y), 1);
            EXPECT_THAT(fabs(got - wanted) <= (figure.stroke > 0 ? 16 : 7),
                        "(%d, %d) is %d for %.0f", x, y, got, wanted);
            if (i % 7 == 0 && distance_to_edge(&figure, x, y) > 0.1) {
                EXPECT_EQUAL(pel_scene_node_at(stage->scene, (pel_point){x, y}, NULL) == node,
                             holds(&figure, x, y));
            }
        }
    }
}

static void caps_dots_and_rings_have_their_areas(struct stage *stage) {
    const double pi = acos(-1);
    const struct {
        const char *svg;
        double area;
    } cases[] = {{"M20 20L100 80", 1000 + 25 * pi},
                 {"M20 20L100 80z", 1000 + 25 * pi},
                 {"M50 50h.01", 25 * pi},
                 {"M50 50zM90 50l0 0", 50 * pi},
                 {"M50 50M90 50", 0},
                 {"M30 30h80v60h-80z", 2800 - 100 + 25 * pi},
                 {"M40 70a50 50 0 0 1 100 0a50 50 0 0 1-100 0", 1000 * pi},
                 {"M67 70a3 3 0 0 1 6 0a3 3 0 0 1-6 0", 64 * pi},
                 {"M-1e6 50H1e6", 10 * WIDTH}};
    add_stroke(stage, "", 10);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_context("\"%s\"", cases[i].svg);
        OK(pel_path_set_svg(stage->path, cases[i].svg, NULL));
        EXPECT_WITHIN(ink(draw(stage)) - cases[i].area, -4, 4);
    }
}

static void a_stroke_is_stretched_with_its_box(struct stage *stage) {
    pel_node *node = add_stroke(stage, "M-9 6H99M12 -9V99", 2);
    OK(pel_node_set_path(node, stage->path, (pel_point){WIDTH / 8.0F, HEIGHT / 3.0F}));
    EXPECT_EQUAL(ink(draw(stage)), 6 * WIDTH + 16 * HEIGHT - 6 * 16);
    EXPECT(pel_scene_node_at(stage->scene, (pel_point){103, 100}, NULL) == node);
    EXPECT(!pel_scene_node_at(stage->scene, (pel_point){20, 22}, NULL));
    OK(pel_node_set_path(node, NULL, (pel_point){0, 0}));
    EXPECT_EQUAL(ink(draw(stage)), WIDTH * HEIGHT);
}

static void an_arc_draws_what_its_svg_does(struct stage *stage) {
    const struct {
        const char *before;
        float start, sweep;
        const char *svg;
    } cases[] = {{"", 90, 270, "M90 120A50 50 0 1 1 140 70"},
                 {"", 720, -90, "M140 70A50 50 0 0 0 90 20"},
                 {"M90 70", -90, 36.87F, "M90 70V20A50 50 0 0 1 120 30"},
                 {"", 180, 0, "M40 70"},
                 {"", 0, 1e9F, "M140 70A50 50 0 0 1 40 70A50 50 0 0 1 140 70"}};
    add_stroke(stage, "", 6);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_context("\"%s\"", cases[i].svg);
        OK(pel_path_set_svg(stage->path, cases[i].svg, NULL));
        struct surface *wanted = snapshot(stage);
        OK(pel_path_set_svg(stage->path, cases[i].before, NULL));
        OK(pel_path_arc(stage->path, (pel_point){90, 70}, 50, cases[i].start, cases[i].sweep));
        EXPECT_WITHIN(surface_difference(draw(stage), wanted, SCREEN_BOX), 0, 16);
    }
}

/* In dB. */
static double likeness(const struct surface *a, const struct surface *b) {
    return judge_model(model_of(a), b, SCREEN_BOX);
}

static void glass_borders_and_shadows_follow_the_stroked_line(struct stage *stage) {
    static const char *const pairs[][2] = {
        {"M40 70H150", "M40 50H150a20 20 0 0 1 0 40H40a20 20 0 0 1 0-40"},
        {"M40 70H110M150 70H80", "M40 50H150a20 20 0 0 1 0 40H40a20 20 0 0 1 0-40"},
        {"M40 30V110H150", "M20 30a20 20 0 0 1 40 0V90H150a20 20 0 0 1 0 40H40a20 20 0 0 1-20-20"},
        {"M50 70a45 45 0 0 1 90 0a45 45 0 0 1-90 0",
         "M30 70a65 65 0 0 1 130 0a65 65 0 0 1-130 0M70 70a25 25 0 0 0 50 0a25 25 0 0 0-50 0"}};
    add_wallpaper(stage);
    pel_node *pane = with_path(stage, add_glass(stage, SCREEN, PEL_PRESET_CLEAR), "");
    OK(pel_node_set_border(pane, 3, RED));
    OK(pel_node_set_shadow(pane, 4, (pel_point){2, 3}, SHADE));
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        check_context("\"%s\"", pairs[i][0]);
        OK(pel_node_set_stroke(pane, 0));
        OK(pel_path_set_svg(stage->path, pairs[i][1], NULL));
        struct surface *filled = snapshot(stage);
        OK(pel_node_set_stroke(pane, 40));
        OK(pel_path_set_svg(stage->path, pairs[i][0], NULL));
        EXPECT_AT_LEAST(likeness(filled, draw(stage)), 46);
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(each_pixel_has_its_true_coverage_and_is_hit),
        TEST(caps_dots_and_rings_have_their_areas),
        TEST(a_stroke_is_stretched_with_its_box),
        TEST(an_arc_draws_what_its_svg_does),
        TEST(glass_borders_and_shadows_follow_the_stroked_line),
    };
    return stage_run(tests, COUNT_OF(tests));
}
