/* Panes of different styles in one merge, and panes that coincide. */
#include "support/stage.h"

enum {
    MIDDLE_Y = 72
};

static const pel_color green = {0, 1, 0, 1};

static void start_merge(struct stage *stage) {
    OK(pel_scene_set_background(stage->scene, (pel_color){0, 0, 1, 1}));
    stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
    OK(pel_node_set_merge(stage->parent, 30));
}

static pel_node *add_drop(struct stage *stage, float x, pel_color tint) {
    pel_node *drop = add_glass(stage, (pel_rect){x, 42, 60, 60}, PEL_PRESET_NONE);
    OK(pel_node_set_radius(drop, 30));
    OK(pel_style_set_color(stage->style, PEL_STYLE_TINT, tint));
    return drop;
}

static void expect_no_step(const struct surface *picture, int first, int last, int greatest) {
    for (int x = first; x < last; x++) {
        for (int i = 0; i < 3; i++) {
            EXPECT_WITHIN(channel(surface_get(picture, x, MIDDLE_Y), i) -
                              channel(surface_get(picture, x + 1, MIDDLE_Y), i),
                          -greatest, greatest);
        }
    }
}

static void each_keeps_its_tint_and_they_blend_in_the_neck(struct stage *stage) {
    start_merge(stage);
    add_drop(stage, 4, green);
    pel_node *red = add_drop(stage, 128, RED);
    EXPECT_EQUAL(surface_get(draw(stage), 158, MIDDLE_Y), 0xffff0000);
    move_to(red, 68, 42);
    const struct surface *picture = draw(stage);
    EXPECT_EQUAL(surface_get(picture, 34, MIDDLE_Y), 0xff00ff00);
    EXPECT_EQUAL(surface_get(picture, 98, MIDDLE_Y), 0xffff0000);
    EXPECT_WITHIN(channel(surface_get(picture, 66, MIDDLE_Y), 1), 110, 145);
    expect_no_step(picture, 10, 120, 16);
}

/* Two items that each covered the edge would leave too little of the ground there. */
static void the_shares_add_up_to_the_one_outline(struct stage *stage) {
    start_merge(stage);
    add_drop(stage, 4, green);
    add_drop(stage, 68, green);
    const struct surface *alike = snapshot(stage);
    OK(pel_style_set_color(stage->style, PEL_STYLE_TINT, RED));
    const struct surface *unlike = draw(stage);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint32_t one = surface_get(alike, i % WIDTH, i / WIDTH);
        const uint32_t two = surface_get(unlike, i % WIDTH, i / WIDTH);
        EXPECT_WITHIN(channel(one, 0) - channel(two, 0), -2, 2);
        EXPECT_WITHIN(channel(one, 1) - channel(two, 1) - channel(two, 2), -2, 2);
    }
}

static void one_fades_without_the_other(struct stage *stage) {
    start_merge(stage);
    pel_node *const drops[] = {add_drop(stage, 4, green), add_drop(stage, 68, RED)};
    for (int i = 0; i < 2; i++) {
        OK(pel_node_set_opacity(drops[i], 0.2F));
        OK(pel_node_set_opacity(drops[1 - i], 1));
        const struct surface *picture = draw(stage);
        EXPECT_EQUAL(channel(surface_get(picture, i == 0 ? 34 : 98, MIDDLE_Y), 0), 204);
        EXPECT_EQUAL(channel(surface_get(picture, i == 0 ? 98 : 34, MIDDLE_Y), 0), 0);
        expect_no_step(picture, 10, 120, 16);
    }
}

static void one_with_no_style_takes_that_of_the_first(struct stage *stage) {
    start_merge(stage);
    add_drop(stage, 4, green);
    add_node(stage, PEL_NODE_GLASS, (pel_rect){128, 42, 60, 60});
    EXPECT_EQUAL(surface_get(draw(stage), 158, MIDDLE_Y), 0xff00ff00);
}

static void panes_that_coincide_do_not_swell(struct stage *stage) {
    start_merge(stage);
    add_drop(stage, 60, green);
    const struct surface *one = snapshot(stage);
    add_drop(stage, 60, green);
    add_drop(stage, 60, green);
    EXPECT_WITHIN(surface_difference(draw(stage), one, SCREEN_BOX), 0, 1);
}

int main(void) {
    static const struct test tests[] = {
        TEST(each_keeps_its_tint_and_they_blend_in_the_neck),
        TEST(the_shares_add_up_to_the_one_outline),
        TEST(one_fades_without_the_other),
        TEST(one_with_no_style_takes_that_of_the_first),
        TEST(panes_that_coincide_do_not_swell),
    };
    return stage_run(tests, COUNT_OF(tests));
}
