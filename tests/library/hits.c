/* Hit testing. */
#include "support/stage.h"

static pel_node *at(struct stage *stage, float x, float y) {
    return pel_scene_node_at(stage->scene, (pel_point){x, y}, NULL);
}

static void the_topmost_visible_hittable_node_wins(struct stage *stage) {
    pel_node *lower = add_rect(stage, (pel_rect){10, 10, 50, 50}, RED);
    pel_node *upper = add_glass(stage, (pel_rect){30, 30, 50, 50}, PEL_PRESET_CLEAR);
    EXPECT(at(stage, 20, 20) == lower && at(stage, 40, 40) == upper && !at(stage, 5, 5));
    OK(pel_node_set_hittable(upper, false));
    EXPECT(at(stage, 40, 40) == lower);
    OK(pel_node_set_hittable(upper, true));
    OK(pel_node_set_visible(upper, false));
    EXPECT(at(stage, 40, 40) == lower);
    OK(pel_node_set_visible(upper, true));
    OK(pel_node_place(upper, stage->root, lower));
    EXPECT(at(stage, 40, 40) == lower && at(stage, 70, 70) == upper);
}

static void shadows_opacity_and_alpha_do_not_count(struct stage *stage) {
    pel_node *node = add_rect(stage, (pel_rect){10, 10, 50, 50}, CLEAR);
    OK(pel_node_set_opacity(node, 0));
    OK(pel_node_set_shadow(node, 5, (pel_point){20, 20}, RED));
    EXPECT(at(stage, 10, 10) == node && !at(stage, 60, 30) && !at(stage, 65, 65));
}

static void what_is_drawn_is_what_is_hit(struct stage *stage) {
    struct surface *white = new_picture(stage, 40, 20, (struct layout){0});
    surface_fill(white, surface_box(white), grey(255));
    stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){20, 10, 150, 100});
    OK(pel_node_set_clip(stage->parent, true));
    OK(pel_node_set_radius(stage->parent, 40));
    OK(pel_node_set_scale(stage->parent, 2));
    OK(pel_node_set_radii(add_rect(stage, (pel_rect){-10, 5, 50, 60}, WHITE), 0, 20, 500, 3));
    OK(pel_node_set_fit(add_image(stage, (pel_rect){45, 0, 24, 50}, white), PEL_FIT_CONTAIN));
    const struct surface *picture = draw(stage);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH, level = channel(surface_get(picture, x, y), 0);
        bool hit = at(stage, (float)x + 0.5F, (float)y + 0.5F);
        EXPECT_THAT(hit ? level > 0 : level < 140, "(%d, %d) has level %d", x, y, level);
    }
}

static void a_group_is_hit_only_if_asked_and_under_its_children(struct stage *stage) {
    pel_node *group = stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){10, 10, 50, 50});
    pel_node *child = add_rect(stage, (pel_rect){40, 40, 30, 30}, RED);
    EXPECT(!at(stage, 20, 20) && at(stage, 70, 70) == child);
    OK(pel_node_set_hittable(group, true));
    EXPECT(at(stage, 20, 20) == group && at(stage, 55, 55) == child);
    OK(pel_node_set_visible(group, false));
    EXPECT(!at(stage, 20, 20) && !at(stage, 55, 55));
}

static void the_local_point_is_in_the_node_s_own_units(struct stage *stage) {
    for (int i = 0; i < 2; i++) {
        stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){10, 20, 0, 0});
        OK(pel_node_set_scale(stage->parent, i ? 0.5F : 4));
    }
    pel_node *node = add_rect(stage, (pel_rect){5, 6, 30, 30}, RED);
    pel_point local = {0, 0};
    EXPECT(pel_scene_node_at(stage->scene, (pel_point){67, 116}, &local) == node);
    EXPECT_EQUAL(local.x, 3.5);
    EXPECT_EQUAL(local.y, 2);
    OK(pel_node_set_scale(stage->parent, 0));
    EXPECT(!at(stage, 50, 100));
}

static void a_point_that_is_no_number_hits_nothing(struct stage *stage) {
    add_rect(stage, SCREEN, RED);
    EXPECT(!at(stage, NAN, 5) && !at(stage, 5, INFINITY) && !at(stage, -INFINITY, NAN));
}

int main(void) {
    static const struct test tests[] = {
        TEST(the_topmost_visible_hittable_node_wins),
        TEST(shadows_opacity_and_alpha_do_not_count),
        TEST(what_is_drawn_is_what_is_hit),
        TEST(a_group_is_hit_only_if_asked_and_under_its_children),
        TEST(the_local_point_is_in_the_node_s_own_units),
        TEST(a_point_that_is_no_number_hits_nothing),
    };
    return stage_run(tests, COUNT_OF(tests));
}
