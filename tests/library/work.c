/* Work follows change, by the library's own counters. */
#include "support/stage.h"

static void expect_idle(struct stage *stage) {
    pel_stats stats = draw_stats(stage);
    EXPECT_EQUAL(stats.damage_px, 0);
    EXPECT_EQUAL(stats.written_px, 0);
    EXPECT_EQUAL(stats.blurred_px, 0);
}

static void expect_few_visits(struct stage *stage, pel_node *node) {
    EXPECT_AT_LEAST(draw_stats(stage).nodes_visited, 10000);
    EXPECT_EQUAL(draw_stats(stage).nodes_visited, 0);
    pel_rect rect = pel_node_rect(node);
    for (int step = 1; step < 6; step++) {
        move_to(node, rect.x + (float)step * 3, rect.y);
        expect_cold(stage);
        EXPECT_WITHIN(stage->view.stats.nodes_visited, 1, 4);
        EXPECT_WITHIN(stage->view.stats.damage_px, 1, 8);
    }
    add_rect(stage, rect, WHITE);
    EXPECT_WITHIN(draw_stats(stage).nodes_visited, 1, 4);
    OK(pel_node_place(node, pel_node_parent(node), NULL));
    EXPECT_WITHIN(draw_stats(stage).nodes_visited, 1, 4);
    OK(pel_node_destroy(node));
    EXPECT_WITHIN(draw_stats(stage).nodes_visited, 0, 4);
}

/* Returns the one in the middle. */
static pel_node *add_10000_dots(struct stage *stage, bool rows_are_groups) {
    pel_node *middle = NULL;
    for (int y = 0; y < 100; y++) {
        if (rows_are_groups) {
            stage->parent = stage->root;
            stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
        }
        for (int x = 0; x < 100; x++) {
            pel_node *dot = add_rect(stage, (pel_rect){x, y, 1, 1}, (x + y) % 2 ? RED : SHADE);
            middle = x == 50 && y == 50 ? dot : middle;
        }
    }
    return middle;
}

static void moving_one_of_10000_siblings_visits_a_few(struct stage *stage) {
    expect_few_visits(stage, add_10000_dots(stage, false));
}

static void moving_one_of_10000_nodes_in_groups_visits_a_few(struct stage *stage) {
    expect_few_visits(stage, add_10000_dots(stage, true));
}

static void a_still_scene_costs_nothing(struct stage *stage) {
    struct sampler sampler = add_sampler(stage);
    pel_renderer *renderer = stage->view.renderer;
    EXPECT(pel_renderer_next_due(renderer) == PEL_DUE_NOW);
    EXPECT_EQUAL(draw_stats(stage).damage_px, WIDTH * HEIGHT);
    expect_idle(stage);

    OK(pel_node_set_rect(sampler.glass, pel_node_rect(sampler.glass)));
    OK(pel_node_set_radius(sampler.rect, 16));
    OK(pel_node_set_opacity(sampler.group, 0.9F));
    OK(pel_node_set_style(sampler.glass, stage->style));
    OK(pel_style_set_preset(stage->style, PEL_PRESET_REGULAR));
    OK(pel_node_place(sampler.glass, stage->root, NULL));
    OK(pel_renderer_set_output(renderer, WIDTH, HEIGHT, 1, PEL_TRANSFORM_NORMAL));
    OK(pel_renderer_trim(renderer));
    EXPECT(pel_renderer_next_due(renderer) == PEL_DUE_NEVER);
    expect_idle(stage);
}

static void damage_is_kept_until_it_is_presented(struct stage *stage) {
    pel_node *square = add_rect(stage, (pel_rect){10, 10, 7, 5}, RED);
    draw(stage);
    move_to(square, 100, 100);
    EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NOW);
    view_drop_frame(&stage->view, true);
    EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NOW);
    EXPECT_EQUAL(draw_stats(stage).damage_px, 2 * 7 * 5);
    EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NEVER);
}

static void motion_within_a_pixel_causes_no_damage(struct stage *stage) {
    struct sampler sampler = add_sampler(stage);
    draw(stage);
    move_to(sampler.glass, 50.4F, 79.6F);
    move_to(sampler.group, 9.2F, 7.3F);
    expect_idle(stage);
}

static void hidden_changes_cause_no_damage(struct stage *stage) {
    pel_node *covered = add_image(stage, (pel_rect){30, 30, 40, 40},
                                  new_picture(stage, 50, 50, (struct layout){0}));
    pel_image *covered_image = stage->image;
    pel_node *behind_card = add_rect(stage, (pel_rect){130, 30, 20, 20}, RED);
    OK(pel_node_set_radius(add_rect(stage, (pel_rect){10, 10, 90, 90}, WHITE), 10));
    struct surface *card =
        new_picture(stage, 60, 60, (struct layout){.format = PEL_FORMAT_ARGB8888});
    const pel_box opaque = {5, 5, 55, 55};
    surface_fill(card, opaque, grey(90));
    add_image(stage, (pel_rect){115, 15, 60, 60}, card);
    OK(pel_image_set_opaque(stage->image, &opaque, 1));
    pel_node *off_screen = add_rect(stage, (pel_rect){-50, 0, 20, 20}, RED);
    pel_node *invisible = add_rect(stage, SCREEN, RED);
    OK(pel_node_set_visible(invisible, false));
    stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){0, 110, 30, 30});
    OK(pel_node_set_clip(stage->parent, true));
    pel_node *clipped = add_rect(stage, (pel_rect){40, 0, 20, 20}, RED);
    stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
    OK(pel_node_set_opacity(stage->parent, 0));
    pel_node *faded = add_rect(stage, SCREEN, RED);
    draw(stage);

    pel_node *nodes[] = {covered, behind_card, off_screen, invisible, clipped, faded};
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        check_context("node %zu", i);
        move_to(nodes[i], pel_node_rect(nodes[i]).x + 4, pel_node_rect(nodes[i]).y + 3);
        OK(pel_image_damage(covered_image, NULL, 0));
        expect_idle(stage);
        OK(pel_node_destroy(nodes[i]));
        expect_idle(stage);
    }
}

static void a_caret_on_glass_blurs_nothing(struct stage *stage) {
    add_wallpaper(stage);
    add_glass(stage, (pel_rect){20, 40, 150, 60}, PEL_PRESET_REGULAR);
    pel_node *caret = add_rect(stage, (pel_rect){30, 50, 2, 20}, RED);
    EXPECT_AT_LEAST(draw_stats(stage).blurred_px, 150 * 60);
    for (int blink = 0; blink < 6; blink++) {
        OK(pel_node_set_visible(caret, blink % 2));
        pel_stats stats = draw_stats(stage);
        EXPECT_EQUAL(stats.damage_px, 2 * 20);
        EXPECT_EQUAL(stats.blurred_px, 0);
        EXPECT_EQUAL(stats.backdrops, 0);
    }
    expect_idle(stage);
}

static void a_pane_that_moves_back_or_changes_tint_blurs_nothing(struct stage *stage) {
    add_wallpaper(stage);
    pel_node *pane = add_glass(stage, (pel_rect){0, 40, 70, 60}, PEL_PRESET_REGULAR);
    for (int step = -10; step <= 10; step++) {
        move_to(pane, 110 - 11 * fabsf((float)step), 40);
        uint64_t blurred = draw_stats(stage).blurred_px;
        EXPECT_THAT(step <= 0 || blurred == 0, "step %d blurred again", step);
    }
    OK(pel_style_set_color(stage->style, PEL_STYLE_TINT, SHADE));
    EXPECT_EQUAL(draw_stats(stage).blurred_px, 0);
    EXPECT_EQUAL(stage->view.stats.damage_px, 70 * 60);
}

static void panes_that_share_a_backdrop_share_its_blur(struct stage *stage) {
    add_wallpaper(stage);
    pel_image *wallpaper = stage->image;
    stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
    OK(pel_node_set_shared_backdrop(stage->parent, true));
    add_blur(stage, (pel_rect){40, 40, 100, 60}, 6);
    uint64_t one = draw_stats(stage).blurred_px;
    for (int i = 0; i < 5; i++) {
        add_blur(stage, (pel_rect){40 + 10 * i, 40, 50, 60}, 6);
    }
    OK(pel_image_damage(wallpaper, NULL, 0));
    EXPECT_WITHIN(draw_stats(stage).blurred_px, 1, one);
    EXPECT_EQUAL(stage->view.stats.backdrops, 1);
}

static void a_small_commit_redraws_a_small_part(struct stage *stage) {
    struct surface *client = new_picture(stage, 400, 300, (struct layout){0});
    pel_node *card = add_image(stage, SCREEN, client);
    for (int width = 300; width > 60; width /= 2) {
        OK(pel_node_set_rect(card, (pel_rect){0, 0, width, (float)width * 0.75F}));
        draw(stage);
        const pel_box patch = {100, 100, 108, 108};
        surface_fill(client, patch, grey(width % 256));
        OK(pel_image_attach(stage->image, &client->pixels, &patch, 1));
        expect_cold(stage);
        EXPECT_WITHIN(stage->view.stats.damage_px, 1, 12 * 12);
    }
}

static void a_small_card_keeps_its_prefiltered_copy(struct stage *stage) {
    pel_node *card = add_image(stage, (pel_rect){0, 0, 60, 45},
                               new_picture(stage, 400, 300, (struct layout){0}));
    EXPECT_EQUAL(draw_stats(stage).scaled_misses, 1);
    move_to(card, 30, 30);
    pel_stats stats = draw_stats(stage);
    EXPECT_EQUAL(stats.scaled_hits, 1);
    EXPECT_EQUAL(stats.scaled_misses, 0);
    EXPECT_EQUAL(stats.filter_smooth, 1);
    EXPECT_WITHIN(stats.scaled_bytes, 60 * 45 * 4, 400 * 300 * 4);
}

static void steady_frames_allocate_nothing(struct stage *stage) {
    enum {
        PERIOD = 24
    };
    struct sampler sampler = add_sampler(stage);
    use_view(stage, (struct view_setup){.buffers = 2, .layout.format = PEL_FORMAT_RGB565});
    for (int frame = 0; frame < 4 * PERIOD; frame++) {
        size_t calls = stage->heap.calls;
        float phase = fabsf((float)(frame % PERIOD) - 12);
        OK(pel_node_set_rect(sampler.image, (pel_rect){3 * phase, 0, 100 + phase, 80 + phase}));
        move_to(sampler.glass, 50 - 4 * phase, 80);
        OK(pel_node_set_opacity(sampler.group, 1 - phase / 20));
        OK(pel_image_damage(stage->image, NULL, 0));
        pel_stats stats = draw_stats(stage);
        check_context("frame %d", frame);
        if (frame > 0) {
            EXPECT_EQUAL(stats.allocations, stage->heap.calls - calls);
        }
        EXPECT_THAT(frame < 2 * PERIOD || stage->heap.calls == calls, "it allocated");
        EXPECT_EQUAL(stats.memory_bytes, stage->heap.bytes);
    }
}

static int64_t tick(void *data) {
    return *(int64_t *)data += 1000;
}

/* The renderer remembers a few frames' damage, and the busy frame comes at each place in turn. */
static void a_busy_frame_that_comes_again_allocates_nothing(struct stage *stage) {
    enum {
        DOTS = 96
    };
    pel_node *dots[DOTS];
    for (int i = 0; i < DOTS; i++) {
        const int row = i / 12;
        dots[i] = add_rect(stage, (pel_rect){i % 12 * 16, row * 18, 1, 1}, RED);
    }
    draw(stage);
    for (int round = 0; round < 12; round++) {
        for (int i = 0; i < DOTS; i++) {
            OK(pel_node_set_color(dots[i], round % 2 ? RED : WHITE));
        }
        uint64_t allocations = draw_stats(stage).allocations;
        for (int quiet = 0; quiet < round; quiet++) {
            allocations += draw_stats(stage).allocations;
        }
        EXPECT(round == 0 || allocations == 0);
    }
}

static void statistics_use_the_caller_s_clock(struct stage *stage) {
    static int64_t now;
    add_sampler(stage);
    use_view(stage, (struct view_setup){.options = {.clock = tick, .clock_data = &now}});
    EXPECT_EQUAL(draw_stats(stage).frame, 0);
    pel_stats stats = stage->view.stats;
    EXPECT(stats.plan_ns > 0 && stats.backdrop_ns > 0 && stats.draw_ns > 0);
    EXPECT_WITHIN(stats.total_ns, stats.plan_ns + stats.backdrop_ns + stats.draw_ns, now);
    EXPECT_EQUAL(stats.total_ns % 1000, 0);

    pel_frame *frame = NULL;
    OK(pel_frame_begin(stage->view.renderer, -77, 1, &frame));
    pel_frame_end(frame, true);
    OK(pel_renderer_stats(stage->view.renderer, &stats));
    EXPECT(stats.frame == 1 && stats.time_ns == -77);
}

int main(void) {
    static const struct test tests[] = {
        TEST(moving_one_of_10000_siblings_visits_a_few),
        TEST(moving_one_of_10000_nodes_in_groups_visits_a_few),
        TEST(a_still_scene_costs_nothing),
        TEST(damage_is_kept_until_it_is_presented),
        TEST(motion_within_a_pixel_causes_no_damage),
        TEST(hidden_changes_cause_no_damage),
        TEST(a_caret_on_glass_blurs_nothing),
        TEST(a_pane_that_moves_back_or_changes_tint_blurs_nothing),
        TEST(panes_that_share_a_backdrop_share_its_blur),
        TEST(a_small_commit_redraws_a_small_part),
        TEST(a_small_card_keeps_its_prefiltered_copy),
        TEST(steady_frames_allocate_nothing),
        TEST(a_busy_frame_that_comes_again_allocates_nothing),
        TEST(statistics_use_the_caller_s_clock),
    };
    return stage_run(tests, COUNT_OF(tests));
}
