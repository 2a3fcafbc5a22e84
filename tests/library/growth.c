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

static int batches_for_panes(struct stage *stage, float spacing) {
    static int batches;
    add_image(stage, (pel_rect){0, 0, 8 * WIDTH, HEIGHT},
              new_picture(stage, 8 * WIDTH, HEIGHT, (struct layout){0}));
    pel_image *wallpaper = stage->image;
    for (int i = 0; i < 6; i++) {
        add_glass(stage, (pel_rect){20 + (float)i * spacing, 10, 120, 120}, PEL_PRESET_REGULAR);
    }
    use_view(stage, (struct view_setup){.options = {.width = 8 * WIDTH,
                                                    .height = HEIGHT,
                                                    .threads = 2,
                                                    .executor = count_batches,
                                                    .executor_data = &batches}});
    expect_cold(stage);
    OK(pel_image_damage(wallpaper, NULL, 0));
    batches = 0;
    draw(stage);
    return batches;
}

static void panes_apart_are_filled_in_the_same_batches(struct stage *stage) {
    EXPECT_WITHIN(batches_for_panes(stage, 256), 2, 3);
}

static void panes_that_see_each_other_are_filled_in_turn(struct stage *stage) {
    EXPECT_AT_LEAST(batches_for_panes(stage, 60), 6);
}

int main(void) {
    static const struct test tests[] = {
        TEST(a_commit_of_200_boxes_redraws_only_those),
        TEST(a_reader_that_fell_behind_misses_no_box),
        TEST(many_boxes_are_drawn_right_with_no_memory_to_keep_them),
        TEST(a_thousand_hidden_changes_cause_no_damage),
        TEST(panes_apart_are_filled_in_the_same_batches),
        TEST(panes_that_see_each_other_are_filled_in_turn),
    };
    return stage_run(tests, COUNT_OF(tests));
}
