/* Many boxes, nodes and panes cause no more work than their number calls for. */
#include "support/stage.h"

static pel_box dot_at(int index) {
    int x = index % 40 * 4, y = index / 40 * 4;
    return (pel_box){x, y, x + 2, y + 2};
}

static pel_rect rect_of(pel_box box) {
    return (pel_rect){box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0};
}

static void commit_dots(struct stage *stage, struct surface *client, int first, int count) {
    pel_box boxes[1200];
    for (int i = 0; i < count; i++) {
        boxes[i] = dot_at(first + i);
        surface_fill(client, boxes[i], grey((first + count + 7 * i) % 256));
    }
    OK(pel_image_damage(stage->image, boxes, count));
}

static void a_commit_of_200_boxes_redraws_only_those(struct stage *stage) {
    struct surface *client = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    add_image(stage, SCREEN, client);
    draw(stage);
    /* The first commit is still unread when the second needs a longer history. */
    commit_dots(stage, client, 300, 10);
    commit_dots(stage, client, 0, 200);
    expect_cold(stage);
    EXPECT_EQUAL(stage->view.stats.damage_px, 210 * 4);
    commit_dots(stage, client, 0, 1200);
    expect_cold(stage);
    EXPECT_WITHIN(stage->view.stats.damage_px, 1200 * 4, 160 * 120);
}

static void a_reader_that_fell_behind_misses_no_box(struct stage *stage) {
    struct surface *client = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    add_image(stage, SCREEN, client);
    draw(stage);
    for (int commit = 0; commit < 4; commit++) {
        commit_dots(stage, client, 400 + 10 * commit, 10);
    }
    commit_dots(stage, client, 0, 100);
    expect_cold(stage);
}

static void many_boxes_are_drawn_right_with_no_memory_to_keep_them(struct stage *stage) {
    struct surface *client = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    add_image(stage, SCREEN, client);
    add_glass(stage, (pel_rect){20, 0, 100, 60}, PEL_PRESET_REGULAR);
    draw(stage);
    /* First the image's history cannot grow, and then the renderer's list of changes. */
    for (size_t refusal = 1; refusal <= 2; refusal++) {
        stage->heap.first_failure = stage->heap.last_failure = stage->heap.calls + refusal;
        commit_dots(stage, client, 40 * (int)refusal, 200);
        expect_cold(stage);
        EXPECT_EQUAL(stage->heap.refusals, refusal);
    }
}

static void a_thousand_hidden_changes_cause_no_damage(struct stage *stage) {
    pel_node *dots[1000];
    add_rect(stage, (pel_rect){0, 0, 160, 100}, SHADE);
    for (size_t i = 0; i < COUNT_OF(dots); i++) {
        dots[i] = add_rect(stage, rect_of(dot_at((int)i)), RED);
    }
    add_rect(stage, (pel_rect){0, 0, 160, 100}, WHITE);
    pel_node *caret = add_rect(stage, (pel_rect){50, 50, 2, 10}, RED);
    draw(stage);
    for (size_t i = 0; i < COUNT_OF(dots); i++) {
        OK(pel_node_set_color(dots[i], WHITE));
    }
    OK(pel_node_set_color(caret, SHADE));
    expect_cold(stage);
    EXPECT_EQUAL(stage->view.stats.damage_px, 2 * 10);
}

static void count_batches(void *batches, pel_job job, void *context, uint32_t count) {
    ++*(int *)batches;
    /* Backwards, so that a job that needs an earlier one of its batch spoils the picture. */
    for (uint32_t index = count; index-- > 0;) {
        job(context, index, index % 2);
    }
}

static void a_frame_of_panes_that_see_each_other_is_one_batch(struct stage *stage) {
    static int batches;
    add_image(stage, (pel_rect){0, 0, 4 * WIDTH, HEIGHT},
              new_picture(stage, 4 * WIDTH, HEIGHT, (struct layout){0}));
    pel_image *wallpaper = stage->image;
    for (int i = 0; i < 6; i++) {
        add_glass(stage, (pel_rect){20 + (float)i * 60, 10, 120, 120}, PEL_PRESET_REGULAR);
    }
    use_view(stage, (struct view_setup){.options = {.width = 4 * WIDTH,
                                                    .height = HEIGHT,
                                                    .threads = 2,
                                                    .executor = count_batches,
                                                    .executor_data = &batches}});
    expect_cold(stage);
    OK(pel_image_damage(wallpaper, NULL, 0));
    batches = 0;
    draw(stage);
    /* A build with no threads has no atomics either, and needs a batch for each step. */
    EXPECT_WITHIN(batches, 1, HAS_THREADS ? 1 : 100);
}

static uint64_t visits_to_scroll(struct stage *stage, int sections, int rows) {
    remove_nodes(stage);
    pel_node *list = add_node(stage, PEL_NODE_GROUP, SCREEN);
    for (int section = 0; section < sections; section++) {
        stage->parent = list;
        stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){0, section * rows * 20, 0, 0});
        for (int row = 0; row < rows; row++) {
            add_rect(stage, (pel_rect){4, row * 20, 100 + row % 7, 18}, row % 2 ? RED : SHADE);
        }
    }
    stage->parent = stage->root;
    add_glass(stage, (pel_rect){10, 10, 150, 30}, PEL_PRESET_REGULAR);
    draw(stage);
    move_to(list, 0, -1007);
    expect_cold(stage);
    move_to(list, 0, -1049);
    expect_cold(stage);
    return stage->view.stats.nodes_visited;
}

static void scrolling_visits_only_the_rows_in_view(struct stage *stage) {
    EXPECT_WITHIN(visits_to_scroll(stage, 1, 3000), 9, 12);
    EXPECT_WITHIN(visits_to_scroll(stage, 300, 10), 9, 13);
}

static void what_comes_into_view_from_far_away_is_drawn(struct stage *stage) {
    pel_node *outer = stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){9000, 0, 1, 1});
    pel_node *inner = stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){0, 0, 1, 1});
    pel_node *dot = add_rect(stage, (pel_rect){0, 0, 20, 20}, RED);
    const uint64_t area = 20 * (uint64_t)20;
    draw(stage);
    move_to(dot, -8990, 10);
    EXPECT_EQUAL(draw_stats(stage).damage_px, area);
    move_to(dot, 0, 10);
    EXPECT_EQUAL(draw_stats(stage).damage_px, area);
    OK(pel_node_set_shadow(dot, 0, (pel_point){-8950, 0}, WHITE));
    EXPECT_EQUAL(draw_stats(stage).damage_px, area);
    /* Further than any extent reaches, and brought back by a scale. */
    OK(pel_node_set_shadow(dot, 0, (pel_point){0, 0}, CLEAR));
    move_to(outer, -0x1p20F, 0);
    OK(pel_node_set_scale(inner, 0x1p-10F));
    OK(pel_node_set_rect(dot, (pel_rect){0x1p30F, 0, 20 * 1024, 20 * 1024}));
    EXPECT_EQUAL(surface_get(draw(stage), 5, 5) & 0xffffff, 0xff0000);
}

/* More items than are found at once lie side by side, and then on top of one another. */
static void a_crowd_is_drawn_whole_and_in_order(struct stage *stage) {
    for (int i = 0; i < 1200; i++) {
        add_rect(stage, rect_of(dot_at(i)), RED);
    }
    for (int i = 0; i < 1500; i++) {
        add_rect(stage, (pel_rect){170, 0, 20, 1 + (1499 - i) % 100},
                 (pel_color){0, (float)(i % 256) / 255, 0, 1});
    }
    const struct surface *picture = draw(stage);
    for (int i = 0; i < 1200; i++) {
        EXPECT_EQUAL(surface_get(picture, dot_at(i).x0, dot_at(i).y0) & 0xffffff, 0xff0000);
    }
    for (int y = 0; y < 100; y++) {
        EXPECT_EQUAL(surface_get(picture, 175, y) & 0xffffff, (uint32_t)((1499 - y) % 256) << 8);
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(a_commit_of_200_boxes_redraws_only_those),
        TEST(a_reader_that_fell_behind_misses_no_box),
        TEST(many_boxes_are_drawn_right_with_no_memory_to_keep_them),
        TEST(a_thousand_hidden_changes_cause_no_damage),
        TEST(a_frame_of_panes_that_see_each_other_is_one_batch),
        TEST(scrolling_visits_only_the_rows_in_view),
        TEST(what_comes_into_view_from_far_away_is_drawn),
        TEST(a_crowd_is_drawn_whole_and_in_order),
    };
    return stage_run(tests, COUNT_OF(tests));
}
