/* Ordinary things that compositors often draw wrongly, each with its right value. */
#include "fidelity.h"

#include <stdlib.h>

#include "support/random.h"

#define BLACK ((pel_color){0, 0, 0, 1})

static const pel_renderer_options usual = {.width = WIDTH, .height = HEIGHT};

static int level_at(const struct surface *picture, int x, int y) {
    return channel(surface_get(picture, x, y), 1);
}

/* The white within a box, in pixels. */
static double ink_in(const struct surface *picture, pel_box box) {
    double sum = 0;
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            sum += level_at(picture, x, y);
        }
    }
    return sum / 255;
}

/* Shrinking */

enum {
    LONG_SIDE = 1200
};

/* Stripes that are drawn along one axis at any size, and unscaled along the other. */
struct stripes {
    struct stage *stage;
    pel_node *node;
    bool upright;
};

/* With `masked`, they are a rect's mask and not an image. */
static struct stripes add_stripes(struct stage *stage, bool (*is_lit)(int), bool upright,
                                  bool masked) {
    struct surface *surface =
        keep(stage, surface_create(upright ? LONG_SIDE : 4, upright ? 4 : LONG_SIDE,
                                   (struct layout){.format = PEL_FORMAT_ARGB8888}));
    for (int i = 0; i < LONG_SIDE; i++) {
        surface_fill(surface, upright ? (pel_box){i, 0, i + 1, 4} : (pel_box){0, i, 4, i + 1},
                     is_lit(i) ? grey(255) : 0);
    }
    remove_nodes(stage);
    pel_node *node = masked ? add_rect(stage, SCREEN, WHITE) : add_image(stage, SCREEN, surface);
    if (masked) {
        OK(pel_image_create(stage->scene, &surface->pixels, &stage->image));
        OK(pel_node_set_mask(node, stage->image));
    }
    screen_open(stage, (pel_renderer_options){.width = upright ? LONG_SIDE : 4,
                                              .height = upright ? 4 : LONG_SIDE});
    return (struct stripes){stage, node, upright};
}

static void draw_stripes(const struct stripes *stripes, int side, int levels[LONG_SIDE]) {
    pel_rect rect = stripes->upright ? (pel_rect){0, 0, side, 4} : (pel_rect){0, 0, 4, side};
    OK(pel_node_set_rect(stripes->node, rect));
    const struct surface *picture = screen_draw(stripes->stage);
    for (int i = 0; i < LONG_SIDE; i++) {
        levels[i] = stripes->upright ? level_at(picture, i, 2) : level_at(picture, 2, i);
    }
}

static bool is_lone_line(int place) {
    return place % 59 == 29;
}

static bool is_third(int place) {
    return place % 3 == 0;
}

static bool is_noise(int place) {
    struct random random = {(uint64_t)place * 7919};
    return one_in(&random, 3);
}

static void shrunken_lines_keep_their_ink(struct stage *stage) {
    for (int way = 0; way < 4; way++) {
        struct stripes stripes = add_stripes(stage, is_lone_line, way % 2, way / 2);
        for (int side = LONG_SIDE * 6 / 10; side > 110; side -= 1 + side / 16) {
            int levels[LONG_SIDE];
            draw_stripes(&stripes, side, levels);
            for (int line = 0; line < LONG_SIDE / 59; line++) {
                check_context("way %d, side %d, line %d", way, side, line);
                double ink = 0;
                for (int i = line * 59 * side / LONG_SIDE; i < (line + 1) * 59 * side / LONG_SIDE;
                     i++) {
                    ink += levels[i] / 255.0 * LONG_SIDE / side;
                }
                EXPECT_WITHIN(ink, 0.9, 1.1);
            }
        }
    }
    screen_close();
}

/* The ripple that a triangle filter as wide as the step leaves of every third line. */
static double triangle_ripple(int side) {
    double step = (double)LONG_SIDE / side, least = 255, greatest = 0;
    for (int i = 3; i < side - 3; i++) {
        double centre = (i + 0.5) * step - 0.5, sum = 0, total = 0;
        for (int at = (int)(centre - step); at <= (int)(centre + step); at++) {
            double weight = fmax(step - fabs(at - centre), 0);
            sum += weight * 255 * is_third(at);
            total += weight;
        }
        least = fmin(least, sum / total);
        greatest = fmax(greatest, sum / total);
    }
    return greatest - least;
}

static void fine_patterns_ripple_no_more_than_under_a_triangle_filter(struct stage *stage) {
    /* Weights are 128ths, and a triangle has its zeros elsewhere. */
    const double slack = 12;
    for (int way = 0; way < 4; way++) {
        struct stripes stripes = add_stripes(stage, is_third, way % 2, way / 2);
        for (int side = LONG_SIDE * 6 / 10; side > 20; side -= 1 + side / 20) {
            int levels[LONG_SIDE], least = 255, greatest = 0;
            draw_stripes(&stripes, side, levels);
            for (int i = 3; i < side - 3; i++) {
                least = levels[i] < least ? levels[i] : least;
                greatest = levels[i] > greatest ? levels[i] : greatest;
            }
            check_context("way %d, side %d", way, side);
            EXPECT_WITHIN(greatest - least, 0, triangle_ripple(side) + slack);
        }
    }
    screen_close();
}

/* At a whole step or a simple fraction of one, all pixels lie alike between texels. That shows as
 * sharpness under any filter, so the sizes here are odd. */
static void sharpness_never_jumps_in_a_zoom(struct stage *stage) {
    for (int way = 0; way < 2; way++) {
        struct stripes stripes = add_stripes(stage, is_noise, true, way);
        double before = 0;
        for (int side = 901; side > 130; side -= 2 + side / 200 * 2) {
            int levels[LONG_SIDE];
            double squares = 0;
            draw_stripes(&stripes, side, levels);
            for (int i = 1; i < side; i++) {
                squares += pow(levels[i] - levels[i - 1], 2);
            }
            double steepness = sqrt(squares / side);
            check_context("way %d, side %d", way, side);
            EXPECT_WITHIN(before > 0 ? steepness / before : 1, 0.88, 1.12);
            before = steepness;
        }
    }
    screen_close();
}

/* Shadows */

/* A node whose outline is `rect`, and which is `alpha` white all over it. */
static pel_node *add_translucent(struct stage *stage, int kind, pel_rect rect, float alpha) {
    const pel_color color = {1, 1, 1, alpha};
    pel_node *node = NULL;
    if (kind == 0) {
        node = add_rect(stage, rect, color);
    } else if (kind == 1) {
        struct surface *surface =
            keep(stage, surface_create(9, 9, (struct layout){.format = PEL_FORMAT_ARGB8888}));
        surface_fill(surface, surface_box(surface), (uint32_t)lroundf(alpha * 255) * 0x01010101U);
        node = add_image(stage, rect, surface);
    } else {
        node = stage->parent = add_node(stage, PEL_NODE_GROUP, rect);
        OK(pel_node_set_clip(node, true));
        add_rect(stage, (pel_rect){-9, -9, 400, 400}, color);
    }
    OK(pel_node_set_snap(node, false));
    OK(pel_node_set_radius(node, 20));
    return node;
}

/* The node's own pixels are white on white, so all that differs from white is its shadow. That is
 * the same whatever the fill, at the outline's antialiased edge too. */
static void a_shadow_lies_only_outside_its_outline(struct stage *stage) {
    static const float alphas[] = {1, 0.4F, 0};
    static const float sigmas[] = {5, 0};
    OK(pel_scene_set_background(stage->scene, WHITE));
    screen_open(stage, usual);
    for (size_t i = 0; i < COUNT_OF(sigmas); i++) {
        const struct surface *opaque = NULL;
        for (int way = 0; way < 9; way++) {
            remove_nodes(stage);
            pel_node *node =
                add_translucent(stage, way / 3, (pel_rect){30.4F, 20.7F, 120, 90}, alphas[way % 3]);
            OK(pel_node_set_shadow(node, sigmas[i], (pel_point){3, 6}, BLACK));
            const struct surface *picture = screen_draw(stage);
            opaque = opaque ? opaque : keep(stage, surface_clone(picture));
            check_context("sigma %g, way %d", (double)sigmas[i], way);
            EXPECT_EQUAL(ink_in(picture, (pel_box){38, 28, 142, 102}), 104 * 74);
            EXPECT_WITHIN(level_at(picture, 90, 112), 0, 60);
            EXPECT_WITHIN(surface_difference(picture, opaque, SCREEN_BOX), 0, 2);
        }
    }
    screen_close();
}

static void no_kind_of_outline_lets_its_shadow_through(struct stage *stage) {
    const pel_node_type types[] = {PEL_NODE_GROUP, PEL_NODE_BLUR, PEL_NODE_RECT, PEL_NODE_RECT};
    const pel_rect rect = {30, 20, 120, 90};
    OK(pel_scene_set_background(stage->scene, WHITE));
    screen_open(stage, usual);
    for (int kind = 0; kind < 4; kind++) {
        remove_nodes(stage);
        pel_node *node = add_node(stage, types[kind], rect);
        OK(pel_node_set_theme(stage->root, PEL_THEME_EFFECTS, false));
        OK(pel_node_set_radius(node, 20));
        OK(pel_node_set_opacity(node, kind == 2 ? 0.5F : 1));
        OK(pel_node_set_shadow(node, 6, (pel_point){0, 4}, BLACK));
        if (kind == 3) {
            with_path(stage, node, "M0 0H120V70L100 90H0Z");
        }
        const struct surface *picture = screen_draw(stage);
        check_context("kind %d", kind);
        EXPECT_EQUAL(ink_in(picture, (pel_box){38, 28, 138, 98}), 100 * 70);
        /* Within the rect, and outside the outline. */
        EXPECT_WITHIN(level_at(picture, 147, 107), 0, 240);
    }
    screen_close();
}

/* Thin things */

static void a_snapped_node_keeps_a_pixel(struct stage *stage) {
    stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){0, 0, 0, 0});
    for (int i = 0; i < 20; i++) {
        add_rect(stage, (pel_rect){0, 3 + 7 * i, 50, 1}, WHITE);
        with_path(stage, add_rect(stage, (pel_rect){60, 3 + 7 * i, 50, 1}, WHITE), "M0 0H50V9H0Z");
        add_rect(stage, (pel_rect){120, 3 + 7 * i, 0.01F, 0.01F}, WHITE);
    }
    screen_open(stage, usual);
    for (int step = 0; step < 12; step++) {
        float scale = 1 - (float)step * 0.05F;
        OK(pel_node_set_scale(stage->parent, scale));
        const struct surface *picture = screen_draw(stage);
        check_context("scale %g", (double)scale);
        int path = (int)(80 * scale), dot = (int)(115 * scale);
        EXPECT_EQUAL(ink_in(picture, (pel_box){5, 0, 6, HEIGHT}), 20);
        EXPECT_EQUAL(ink_in(picture, (pel_box){path, 0, path + 1, HEIGHT}), 20);
        EXPECT_EQUAL(ink_in(picture, (pel_box){dot, 0, WIDTH, HEIGHT}), 20);
    }
    screen_close();
}

static pel_node *add_white_mask(struct stage *stage, int width, int height) {
    struct surface *mask =
        keep(stage, surface_create(width, height, (struct layout){.format = PEL_FORMAT_A8}));
    surface_fill(mask, surface_box(mask), grey(255));
    pel_node *node = add_rect(stage, SCREEN, WHITE);
    OK(pel_image_create(stage->scene, &mask->pixels, &stage->image));
    OK(pel_node_set_mask(node, stage->image));
    return node;
}

static void an_unsnapped_node_has_the_ink_of_its_area(struct stage *stage) {
    static const pel_point sizes[] = {{40, 0.2F}, {0.55F, 30}, {0.6F, 0.7F}, {1, 1}, {20.3F, 1.4F}};
    const double corner_loss = 0.2146;
    struct random random = {1};
    screen_open(stage, usual);
    for (int kind = 0; kind < 4; kind++) {
        remove_nodes(stage);
        pel_node *node = kind == 3 ? add_white_mask(stage, 7, 5) : add_rect(stage, SCREEN, WHITE);
        if (kind == 2) {
            with_path(stage, node, "M0 0H99V99H0Z");
        }
        OK(pel_node_set_snap(node, false));
        OK(pel_node_set_radius(node, kind == 1 ? 9 : 0));
        for (size_t i = 0; i < 6 * COUNT_OF(sizes); i++) {
            pel_point size = sizes[i % COUNT_OF(sizes)];
            float x = random_float(&random, 5, 6), y = random_float(&random, 5, 6);
            OK(pel_node_set_rect(node, (pel_rect){x, y, size.x, size.y}));
            double area =
                size.x * size.y - (kind == 1) * corner_loss * pow(fminf(size.x, size.y), 2);
            check_context("kind %d, %gx%g at %g, %g", kind, (double)size.x, (double)size.y,
                          (double)x, (double)y);
            EXPECT_WITHIN(ink_in(screen_draw(stage), (pel_box){0, 0, 50, 50}) / area, 0.96, 1.04);
        }
    }
    screen_close();
}

static void a_hairline_border_has_the_ink_of_its_area(struct stage *stage) {
    pel_node *node = add_rect(stage, SCREEN, CLEAR);
    OK(pel_node_set_snap(node, false));
    OK(pel_node_set_border(node, 0.2F, WHITE));
    screen_open(stage, usual);
    for (int step = 0; step < 16; step++) {
        float radius = step % 2 ? 20 : 0, place = 9 + (float)step / 16;
        OK(pel_node_set_rect(node, (pel_rect){place, place, 60, 50}));
        OK(pel_node_set_radius(node, radius));
        double length = 2 * (60 + 50) - (8 - 2 * 3.1416) * radius;
        check_context("step %d", step);
        EXPECT_WITHIN(ink_in(screen_draw(stage), SCREEN_BOX) / (0.2 * length), 0.95, 1.05);
    }
    screen_close();
}

/* Text is a mask or a path. Its far edge must move by as little as the zoom does. */
static void a_mask_or_a_path_glides_as_it_zooms(struct stage *stage) {
    stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){3, 3, 0, 0});
    pel_node *nodes[] = {add_white_mask(stage, 100, 20),
                         with_path(stage, add_rect(stage, SCREEN, WHITE), "M0 0H100V20H0Z")};
    for (int i = 0; i < 2; i++) {
        OK(pel_node_set_snap(nodes[i], false));
        OK(pel_node_set_rect(nodes[i], (pel_rect){0, 40 * i, 100, 20}));
    }
    screen_open(stage, usual);
    for (int step = 0; step < 30; step++) {
        float scale = 0.98F + (float)step * 0.0013F;
        OK(pel_node_set_scale(stage->parent, scale));
        const struct surface *picture = screen_draw(stage);
        for (int y = 10; y <= 50; y += 40) {
            check_context("scale %g, row %d", (double)scale, y);
            EXPECT_WITHIN(ink_in(picture, (pel_box){0, y, WIDTH, y + 1}) - 100 * scale, -0.02,
                          0.02);
        }
    }
    screen_close();
}

/* Buffers and clips */

static void a_buffer_of_the_rounded_size_is_copied_wherever_it_lies(struct stage *stage) {
    static const float scales[] = {1.25F, 1.5F, 1.75F, 4.0F / 3};
    for (size_t i = 0; i < 8 * COUNT_OF(scales); i++) {
        float scale = scales[i / 8], place = (float)(i % 4);
        pel_format format = i % 8 < 4 ? PEL_FORMAT_XRGB8888 : PEL_FORMAT_XBGR8888;
        int width = (int)lroundf(101 * scale), height = (int)lroundf(67 * scale);
        const struct surface *buffer =
            new_picture(stage, width, height, (struct layout){.format = format});
        remove_nodes(stage);
        add_image(stage, (pel_rect){place, place, 101, 67}, buffer);
        if (i % 8 == 0) {
            screen_open(stage,
                        (pel_renderer_options){.width = WIDTH, .height = HEIGHT, .scale = scale});
        }
        const struct surface *picture = screen_draw(stage);
        int corner = (int)lroundf(place * scale);
        for (int y = corner; y < lroundf((place + 67) * scale); y++) {
            for (int x = corner; x < lroundf((place + 101) * scale); x++) {
                int column = x - corner - (x - corner == width),
                    row = y - corner - (y - corner == height);
                EXPECT_THAT(level_at(picture, x, y) == level_at(buffer, column, row),
                            "scale %g at %g: (%d, %d) is resampled", (double)scale, (double)place,
                            x, y);
            }
        }
    }
    screen_close();
}

static void a_pane_sees_what_lies_below_it_as_the_clips_cut_it(struct stage *stage) {
    OK(pel_scene_set_background(stage->scene, WHITE));
    pel_node *outer = stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){20, 50, 150, 90});
    OK(pel_node_set_clip(outer, true));
    pel_node *inner = stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){0, 0, 0, 0});
    pel_node *row = add_rect(stage, (pel_rect){0, -40, 150, 40}, BLACK);
    pel_node *header = stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){0, 0, 0, 0});
    add_blur(stage, (pel_rect){0, 0, 150, 30}, 9);
    screen_open(stage, usual);
    for (int way = 0; way < 4; way++) {
        check_context("way %d", way);
        OK(pel_node_set_opacity(inner, way % 2 ? 0.9F : 1));
        OK(pel_node_set_shared_backdrop(header, way / 2));
        EXPECT_EQUAL(ink_in(screen_draw(stage), SCREEN_BOX), WIDTH * HEIGHT);
        OK(pel_node_set_clip(outer, false));
        EXPECT_WITHIN(level_at(screen_draw(stage), 90, 52), 0, 200);
        OK(pel_node_set_clip(outer, true));
    }
    /* A round corner hides what lies in the clip's rect too. */
    OK(pel_node_set_radius(outer, 45));
    OK(pel_node_set_rect(row, (pel_rect){0, 0, 12, 12}));
    EXPECT_EQUAL(ink_in(screen_draw(stage), SCREEN_BOX), WIDTH * HEIGHT);
    screen_close();
}

/* Blur */

/* By how much the blur of scrolling bars differs from one place on the grid to another. */
static int wobble_of(struct stage *stage, float sigma, int period) {
    enum {
        MOST_ROWS = 512
    };
    int margin = (int)(4 * sigma), steps = (int)(sigma / 1.5F) + 1;
    int height = 2 * margin + period + steps;
    struct surface *bars = surface_create(4, height + steps, (struct layout){0});
    for (int y = 0; y < bars->height; y++) {
        surface_fill(bars, (pel_box){0, y, 4, y + 1}, grey(y % period < period / 2 ? 255 : 0));
    }
    pel_node *picture = add_image(stage, (pel_rect){0, 0, 4, bars->height}, bars);
    add_blur(stage, (pel_rect){0, 0, 4, height}, sigma);
    int least[MOST_ROWS], greatest[MOST_ROWS], wobble = 0;
    for (int step = 0; step < steps; step++) {
        move_to(picture, 0, (float)-step);
        const struct surface *frame = screen_draw(stage);
        for (int y = 0; y < period; y++) {
            int level = level_at(frame, 2, margin + steps + y - step);
            least[y] = step > 0 && least[y] < level ? least[y] : level;
            greatest[y] = step > 0 && greatest[y] > level ? greatest[y] : level;
            wobble = greatest[y] - least[y] > wobble ? greatest[y] - least[y] : wobble;
        }
    }
    remove_nodes(stage);
    surface_destroy(bars);
    return wobble;
}

/* The worst sigmas are the first to use a level, and the first whose result is not doubled. The
 * worst bars are about 4.4 sigmas apart. */
static void scrolling_bars_do_not_wobble(struct stage *stage) {
    static const float sigmas[] = {3, 6, 6.2F, 7.4F, 12, 16, 18.4F, 24, 28, 40, 48, 64, 83.2F};
    screen_open(stage, (pel_renderer_options){.width = 4, .height = 1200});
    for (size_t i = 0; i < 3 * COUNT_OF(sigmas); i++) {
        float sigma = sigmas[i / 3];
        int period = (int)(sigma * (4 + 0.5F * (float)(i % 3)));
        check_context("sigma %g, period %d", (double)sigma, period);
        EXPECT_WITHIN(wobble_of(stage, sigma, period), 0, 3);
    }
    screen_close();
}

const struct test fidelity_tests[] = {
    TEST(shrunken_lines_keep_their_ink),
    TEST(fine_patterns_ripple_no_more_than_under_a_triangle_filter),
    TEST(sharpness_never_jumps_in_a_zoom),
    TEST(a_shadow_lies_only_outside_its_outline),
    TEST(no_kind_of_outline_lets_its_shadow_through),
    TEST(a_snapped_node_keeps_a_pixel),
    TEST(an_unsnapped_node_has_the_ink_of_its_area),
    TEST(a_hairline_border_has_the_ink_of_its_area),
    TEST(a_mask_or_a_path_glides_as_it_zooms),
    TEST(a_buffer_of_the_rounded_size_is_copied_wherever_it_lies),
    TEST(a_pane_sees_what_lies_below_it_as_the_clips_cut_it),
    TEST(scrolling_bars_do_not_wobble),
};
const size_t fidelity_test_count = COUNT_OF(fidelity_tests);
