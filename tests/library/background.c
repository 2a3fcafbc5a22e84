/* Fields that are built on a thread while their panes are resized. */
#define _POSIX_C_SOURCE 200809L

#include <time.h>

#include "support/stage.h"

enum {
    RESIZES = 50,
    A_FEW = 10
};

/* Far larger than the screen, so that a build takes many frames' time. */
static pel_node *add_large_pane(struct stage *stage) {
    pel_node *pane = add_glass(stage, (pel_rect){-150, -100, 1500, 1000}, PEL_PRESET_CLEAR);
    with_path(stage, pane, "M0 50a50 50 0 1 1 100 0a50 50 0 1 1-100 0");
    OK(pel_node_set_path(pane, stage->path, (pel_point){100, 100}));
    return pane;
}

static pel_node *prepare(struct stage *stage) {
    use_view(stage, (struct view_setup){.options.background_fields = true, .buffers = 2});
    add_wallpaper(stage);
    pel_node *pane = add_large_pane(stage);
    expect_cold(stage);
    EXPECT_EQUAL(stage->view.stats.fields_built, 1);
    return pane;
}

static void resize(pel_node *pane, int step) {
    OK(pel_node_set_rect(pane, (pel_rect){-150, -100, 1500 + 3 * step, 1000 - 2 * step}));
}

/* Draws until no frame is due, and returns how many fields that adopted. */
static uint64_t await_fields(struct stage *stage) {
    uint64_t built = 0;
    while (pel_renderer_next_due(stage->view.renderer) != PEL_DUE_NEVER) {
        nanosleep(&(struct timespec){0, 1000000}, NULL);
        built += draw_stats(stage).fields_built;
    }
    return built;
}

/* The frames are dropped undrawn, so that they are quick beside a build on any machine. */
static void quick_resizes_collapse_and_end_on_the_right_outline(struct stage *stage) {
    pel_node *pane = prepare(stage);
    uint64_t built = 0;
    for (int step = 1; step <= RESIZES; step++) {
        resize(pane, step);
        view_drop_frame(&stage->view, false);
        OK(pel_renderer_stats(stage->view.renderer, &stage->view.stats));
        built += stage->view.stats.fields_built;
    }
    EXPECT_WITHIN(built + await_fields(stage), 1, A_FEW);
    expect_cold(stage);
}

static void the_old_field_serves_until_the_new_one_is_adopted(struct stage *stage) {
    pel_node *pane = prepare(stage);
    resize(pane, 40);
    EXPECT_EQUAL(draw_stats(stage).fields_built, 0);
    struct surface *stretched = keep(stage, surface_clone(stage->view.shown));
    EXPECT(pel_renderer_next_due(stage->view.renderer) != PEL_DUE_NEVER);
    EXPECT_EQUAL(await_fields(stage), 1);
    EXPECT_AT_LEAST(surface_difference(stage->view.shown, stretched, SCREEN_BOX), 1);
    expect_cold(stage);
}

static void any_other_change_builds_at_once(struct stage *stage) {
    pel_node *pane = prepare(stage);
    resize(pane, 1);
    draw(stage);
    OK(pel_path_set_svg(stage->path, "M0 30L30 0H100V100H0", NULL));
    expect_cold(stage);
    resize(pane, 2);
    draw(stage);
    OK(pel_style_set_number(stage->style, PEL_STYLE_BAND, 40));
    expect_cold(stage);
    await_fields(stage);
    expect_cold(stage);
}

static void anything_may_happen_during_a_build(struct stage *stage) {
    pel_node *pane = prepare(stage);
    pel_renderer *renderer = stage->view.renderer;
    for (int step = 1; step <= 8; step++) {
        check_context("step %d", step);
        resize(pane, step);
        draw(stage);
        if (step % 4 == 0) {
            OK(pel_renderer_trim(renderer));
        } else if (step % 4 == 1) {
            resize(pane, step - 1);
        } else if (step % 4 == 2) {
            OK(pel_node_destroy(pane));
            pel_path_destroy(stage->path);
            pane = add_large_pane(stage);
        } else {
            OK(pel_renderer_set_effects(renderer, false));
            draw(stage);
            OK(pel_renderer_set_effects(renderer, true));
        }
        await_fields(stage);
        expect_cold(stage);
    }
    /* The renderer is destroyed with this one under way. */
    resize(pane, RESIZES);
    draw(stage);
}

static void many_panes_may_be_resized_at_once(struct stage *stage) {
    use_view(stage, (struct view_setup){.options.background_fields = true});
    add_wallpaper(stage);
    stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
    for (int i = 0; i < 40; i++) {
        pel_node *pane = add_glass(stage, SCREEN, PEL_PRESET_CLEAR);
        OK(pel_node_set_path(with_path(stage, pane, "M0 0H9L5 9"), stage->path, (pel_point){9, 9}));
    }
    for (int step = 0; step < 6; step++) {
        int i = 0;
        for (pel_node *pane = pel_node_first_child(stage->parent); pane;
             pane = pel_node_next_sibling(pane), i++) {
            int row = i / 8;
            OK(pel_node_set_rect(pane, (pel_rect){i % 8 * 24, row * 28, 15 + step, 25 - step}));
        }
        draw(stage);
    }
    await_fields(stage);
    expect_cold(stage);
}

int main(void) {
    static const struct test tests[] = {
        TEST(quick_resizes_collapse_and_end_on_the_right_outline),
        TEST(the_old_field_serves_until_the_new_one_is_adopted),
        TEST(any_other_change_builds_at_once),
        TEST(anything_may_happen_during_a_build),
        TEST(many_panes_may_be_resized_at_once),
    };
    return stage_run(tests, COUNT_OF(tests));
}
