/* An edit of a path redraws only what it changes, and gives the picture of a new renderer. */
#include "support/random.h"
#include "support/stage.h"

enum {
    DIAL = 466,
    CENTRE = DIAL / 2
};

static pel_node *add_dial(struct stage *stage, pel_node_type type, float stroke) {
    const pel_rect dial = {0, 0, DIAL, DIAL};
    remove_nodes(stage);
    use_view(stage, (struct view_setup){.options = {.width = DIAL, .height = DIAL}});
    pel_node *node = type == PEL_NODE_GLASS ? add_glass(stage, dial, PEL_PRESET_CLEAR)
                                            : add_node(stage, type, dial);
    OK(type == PEL_NODE_RECT ? pel_node_set_color(node, WHITE) : PEL_OK);
    if (type == PEL_NODE_GROUP) {
        OK(pel_node_set_clip(node, true));
        stage->parent = node;
        add_rect(stage, dial, RED);
    }
    OK(pel_node_set_stroke(with_path(stage, node, ""), stroke));
    return node;
}

static void point_hand(struct stage *stage, int second) {
    double angle = second * acos(-1) / 30;
    OK(pel_path_clear(stage->path));
    OK(pel_path_move_to(stage->path, (pel_point){CENTRE, CENTRE}));
    OK(pel_path_line_to(stage->path,
                        (pel_point){CENTRE + 200 * sin(angle), CENTRE - 200 * cos(angle)}));
}

static void fill_gauge(struct stage *stage, float sweep) {
    OK(pel_path_clear(stage->path));
    OK(pel_path_arc(stage->path, (pel_point){CENTRE, CENTRE}, 210, 135, sweep));
}

static void a_step_of_a_hand_damages_little(struct stage *stage) {
    const struct {
        pel_node_type type;
        float shadow;
        int most;
    } cases[] = {{PEL_NODE_RECT, 0, 6000},
                 {PEL_NODE_GROUP, 0, 6000},
                 {PEL_NODE_GLASS, 0, 6000},
                 {PEL_NODE_RECT, 2, 14000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pel_node *hand = add_dial(stage, cases[i].type, 4);
        OK(pel_node_set_shadow(hand, cases[i].shadow, (pel_point){0, 2},
                               cases[i].shadow > 0 ? SHADE : CLEAR));
        for (int second = 6; second <= 9; second++) {
            check_context("case %zu, second %d", i, second);
            point_hand(stage, second);
            expect_cold(stage);
            EXPECT(second == 6 || stage->view.stats.damage_px <= (uint64_t)cases[i].most);
        }
    }
}

/* Its rows are copied from the last frame's where they can be, and worked out whole for a new one.
 */
static void a_long_path_that_changes_in_part_has_a_new_one_s_bytes(struct stage *stage) {
    enum {
        POINTS = 40
    };
    pel_node *node = add_dial(stage, PEL_NODE_RECT, 0);
    struct random random = {1};
    pel_point points[POINTS] = {{0, 0}};
    for (int step = -POINTS; step < 120; step++) {
        /* On a coarse grid, so that many lines meet or lie on each other. */
        int index = step < 0 ? step + POINTS : random_int(&random, 0, POINTS - 1);
        points[index].x = 37.3F * (float)random_int(&random, -1, 13);
        points[index].y = 11.5F * (float)(index + random_int(&random, -3, 3));
        if (step < 0) {
            continue;
        }
        check_context("step %d", step);
        OK(pel_node_set_stroke(node, step < 60 ? 0 : 7));
        OK(pel_node_set_fill_rule(node, step < 30 ? PEL_FILL_EVENODD : PEL_FILL_NONZERO));
        OK(pel_path_clear(stage->path));
        for (int i = 0; i < POINTS; i++) {
            OK((i % 8 ? pel_path_line_to : pel_path_move_to)(stage->path, points[i]));
        }
        expect_cold(stage);
    }
}

static void a_gauge_damages_only_its_tip(struct stage *stage) {
    add_dial(stage, PEL_NODE_RECT, 24);
    fill_gauge(stage, 1);
    draw(stage);
    for (int sweep = 4; sweep <= 270; sweep += 3) {
        check_context("%d degrees", sweep);
        fill_gauge(stage, (float)sweep);
        pel_stats stats = draw_stats(stage);
        EXPECT_WITHIN(stats.damage_px, 200, 4200);
        EXPECT_EQUAL(stats.fields_built, 0);
    }
    expect_cold(stage);
}

static void the_same_path_again_damages_nothing(struct stage *stage) {
    add_dial(stage, PEL_NODE_RECT, 24);
    fill_gauge(stage, 100);
    draw(stage);
    fill_gauge(stage, 100);
    EXPECT_EQUAL(draw_stats(stage).damage_px, 0);
    OK(pel_path_set_svg(stage->path, "M9 9Q400 9 400 400", NULL));
    draw(stage);
    OK(pel_path_set_svg(stage->path, "M9,9 q391,0 391,391", NULL));
    EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NEVER);
}

static void a_path_that_repeats_its_changes_stops_allocating(struct stage *stage) {
    add_dial(stage, PEL_NODE_RECT, 24);
    for (int lap = 0; lap < 8; lap++) {
        for (int sweep = 10; sweep <= 330; sweep += 20) {
            fill_gauge(stage, (float)sweep);
            EXPECT(draw_stats(stage).allocations == 0 || lap < 7);
        }
    }
}

static void a_gauge_fits_a_small_limit_with_the_same_picture(struct stage *stage) {
    add_dial(stage, PEL_NODE_RECT, 24);
    use_view(stage, (struct view_setup){
                        .options = {.width = DIAL, .height = DIAL, .memory_limit = 64 * 1024},
                        .tile_height = 16});
    for (int sweep = 30; sweep <= 360; sweep += 55) {
        fill_gauge(stage, (float)sweep);
        expect_cold(stage);
    }
}

static void an_edit_survives_the_failure_of_each_allocation(struct stage *stage) {
    add_wallpaper(stage);
    pel_node *node = with_path(stage, add_rect(stage, SCREEN, WHITE), "");
    OK(pel_node_set_shadow(node, 2, (pel_point){0, 2}, SHADE));
    OK(pel_node_set_stroke(node, 5));
    for (size_t shortage = 1; shortage <= 1000; shortage *= 1000) {
        size_t refusals = SIZE_MAX;
        for (size_t n = 1; refusals != stage->heap.refusals; n++) {
            check_context("%zu allocations from number %zu", shortage, n);
            use_view(stage, (struct view_setup){.options.scratch_limit = 1});
            OK(pel_path_set_svg(stage->path, "M20 20h9", NULL));
            draw(stage);
            for (int i = 0; i < 400; i++) {
                OK(pel_path_line_to(stage->path,
                                    (pel_point){20 + i * 37 % 150, 20 + i * 53 % 100}));
            }
            refusals = stage->heap.refusals;
            stage->heap.first_failure = stage->heap.calls + n;
            stage->heap.last_failure = stage->heap.first_failure + shortage - 1;
            pel_status status = view_try_draw(&stage->view);
            EXPECT(status == PEL_OK || status == PEL_ERROR_MEMORY);
            EXPECT(n > 1 || stage->heap.refusals > refusals);
            stage->heap.first_failure = stage->heap.last_failure = 0;
            expect_cold(stage);
        }
    }
}

/* Seeded edits of a path on any kind of node */

static void redraw(struct stage *stage, struct random *random) {
    if (one_in(random, 3)) {
        OK(pel_path_clear(stage->path));
    }
    for (int i = random_int(random, 1, 3); i > 0; i--) {
        pel_point point;
        point.x = random_float(random, -10, 150);
        point.y = random_float(random, -10, 120);
        float sweep = random_float(random, -400, 400);
        OK(one_in(random, 3)   ? pel_path_move_to(stage->path, point)
           : one_in(random, 2) ? pel_path_line_to(stage->path, point)
                               : pel_path_arc(stage->path, point, 14, 0, sweep));
    }
}

static pel_node *add_body(struct stage *stage, struct random *random, pel_rect rect) {
    const pel_color stops[] = {RED, SHADE};
    int kind = random_int(random, 0, 5);
    if (kind == 0) {
        return add_glass(stage, rect, random_int(random, PEL_PRESET_REGULAR, PEL_PRESET_LENS));
    }
    if (kind == 1) {
        return add_image(stage, rect, new_picture(stage, 50, 40, (struct layout){0}));
    }
    if (kind == 2) {
        pel_node *group = add_node(stage, PEL_NODE_GROUP, rect);
        OK(pel_node_set_clip(group, !one_in(random, 4)));
        stage->parent = group;
        add_rect(stage, (pel_rect){5, 5, 120, 70}, one_in(random, 2) ? RED : SHADE);
        add_blur(stage, (pel_rect){30, 40, 80, 60}, 3);
        stage->parent = stage->root;
        return group;
    }
    pel_node *node = add_rect(stage, rect, one_in(random, 2) ? WHITE : SHADE);
    OK(kind == 3 ? pel_node_set_gradient(node, (pel_point){0, 0}, (pel_point){1, 1}, NULL, stops, 2)
                 : PEL_OK);
    return node;
}

static pel_node *add_shaped(struct stage *stage, struct random *random) {
    pel_rect rect = {.width = 140, .height = one_in(random, 2) ? 110 : 100.6F};
    rect.x = random_float(random, -20, 70);
    rect.y = random_float(random, -20, 50);
    pel_node *node = add_body(stage, random, rect);
    OK(pel_node_set_path(node, stage->path,
                         one_in(random, 3) ? (pel_point){170, 90} : (pel_point){0, 0}));
    OK(pel_node_set_snap(node, !one_in(random, 3)));
    OK(pel_node_set_rotate(node, one_in(random, 8) ? 25 : 0));
    OK(pel_node_set_opacity(node, one_in(random, 4) ? 0.6F : 1));
    OK(pel_node_set_border(node, one_in(random, 4) ? 2.5F : 0, RED));
    if (one_in(random, 2)) {
        float sigma = one_in(random, 4) ? 0 : random_float(random, 0, 10);
        OK(pel_node_set_shadow(node, sigma, (pel_point){-3.4F, random_float(random, -9, 9)},
                               SHADE));
    }
    return node;
}

static void edits_give_the_picture_of_a_new_renderer(struct stage *stage) {
    for (uint32_t seed = 1; seed <= 60; seed++) {
        struct random random = {seed};
        remove_nodes(stage);
        use_view(stage, (struct view_setup){.buffers = 1 + (int)seed % 3,
                                            .tile_height = seed % 4 ? 0 : 7});
        add_wallpaper(stage);
        OK(pel_path_create(stage->scene, &stage->path));
        pel_node *nodes[2];
        nodes[0] = add_shaped(stage, &random);
        nodes[1] = add_shaped(stage, &random);
        add_blur(stage, (pel_rect){100, 90, 80, 40}, 2);
        for (int step = 0; step < 10; step++) {
            check_context("seed %u, step %d", seed, step);
            pel_node *node = RANDOM_ITEM(&random, nodes);
            int edit = random_int(&random, 0, 5);
            OK(edit == 0   ? pel_node_set_fill_rule(node, random_int(&random, 0, PEL_FILL_EVENODD))
               : edit <= 2 ? pel_node_set_stroke(node, (float)random_int(&random, 0, 4) * 3)
                           : PEL_OK);
            if (edit >= 2) {
                redraw(stage, &random);
            }
            expect_cold(stage);
        }
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(a_step_of_a_hand_damages_little),
        TEST(a_long_path_that_changes_in_part_has_a_new_one_s_bytes),
        TEST(a_gauge_damages_only_its_tip),
        TEST(the_same_path_again_damages_nothing),
        TEST(a_path_that_repeats_its_changes_stops_allocating),
        TEST(a_gauge_fits_a_small_limit_with_the_same_picture),
        TEST(an_edit_survives_the_failure_of_each_allocation),
        TEST(edits_give_the_picture_of_a_new_renderer),
    };
    return stage_run(tests, COUNT_OF(tests));
}
