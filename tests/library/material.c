/* Every term of the glass material, against the float model. */
#include <stdlib.h>

#include "support/judge.h"
#include "support/random.h"

#define KEY(name) [PEL_STYLE_##name]

enum {
    LEAST_PSNR = 38, /* of any style */
    USUAL_PSNR = 44
};

struct place {
    pel_rect rect;
    float radius;
};

static const struct place places[] = {{{20, 30, 150, 80}, 24},   {{20.5F, 30.25F, 150, 80}, 40},
                                      {{60, 10, 70, 120}, 0},    {{-20, -10, 130, 90}, 30},
                                      {{112, 64, 80, 80}, 40},   {{30, 60, 140, 18}, 6},
                                      {{-200, 20, 290, 110}, 20}};

static double judge_at(struct stage *stage, const struct surface *below, pel_node *pane,
                       struct place place) {
    OK(pel_node_set_snap(pane, false));
    OK(pel_node_set_rect(pane, place.rect));
    OK(pel_node_set_radius(pane, place.radius));
    return judge_pane(stage, below, pane, place.radius);
}

static void each_term_on_each_outline(struct stage *stage) {
    /* A 0 leaves the key neutral. */
    static const float styles[][MODEL_STYLE_KEYS] = {
        {KEY(BAND) = 16, KEY(DEPTH) = 20},
        {KEY(BAND) = 16, KEY(DEPTH) = 12, KEY(PROFILE) = PEL_PROFILE_SNELL, KEY(IOR) = 1.8F},
        {KEY(BLUR) = 1, KEY(BAND) = 20, KEY(DEPTH) = 24, KEY(DISPERSION) = 0.4F},
        {KEY(BLUR) = 1, KEY(BAND) = 20, KEY(DEPTH) = 8, KEY(MIRROR) = 0.8F},
        {KEY(BLUR) = 1, KEY(ZOOM) = 1.6F},
        {KEY(BAND) = 22, KEY(DEPTH) = 10, KEY(SCATTER) = 10},
        {KEY(BLUR) = 1, KEY(WIDE) = 9, KEY(FINE_SHARE) = 0.5F},
        {KEY(BLUR) = 1, KEY(WIDE) = 9, KEY(FINE_SHARE) = 0.7F, KEY(HIGH_PASS) = 1},
        {KEY(BLUR) = 1, KEY(WIDE) = 9, KEY(FINE_SHARE) = 0.5F, KEY(ZOOM) = 3},
        {KEY(BLUR) = 7, KEY(SATURATION) = 1.7F, KEY(LIFT) = -0.1F},
        {KEY(BEVEL) = 3, KEY(SPECULAR) = 0.8F, KEY(SPECULAR_POWER) = 2, KEY(COUNTER_LIGHT) = 0.2F,
         KEY(LIGHT_ANGLE) = 110},
        {KEY(BEVEL) = 3, KEY(CONTOUR) = 0.9F, KEY(LIGHT_ANGLE) = -30},
        {KEY(BEVEL) = 3, KEY(EDGE) = 0.6F, KEY(SPECULAR) = 0.8F},
        {KEY(BLUR) = 3, KEY(CONTRAST) = 1.6F},
        {KEY(BLUR) = 3, KEY(CONTRAST) = 0.4F},
        {KEY(BAND) = 30, KEY(FRESNEL) = 2}};
    struct surface *wallpaper = add_wallpaper(stage);
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        pel_node *pane = add_glass(stage, SCREEN, PEL_PRESET_NONE);
        for (pel_style_key key = PEL_STYLE_BLUR; pel_style_key_name(key); key++) {
            OK(styles[i][key] != 0 ? pel_style_set_number(stage->style, key, styles[i][key])
                                   : PEL_OK);
        }
        for (size_t j = 0; j < COUNT_OF(places); j++) {
            check_context("style %zu, place %zu", i, j);
            EXPECT_AT_LEAST(judge_at(stage, wallpaper, pane, places[j]), USUAL_PSNR);
            EXPECT_AT_LEAST(surface_difference(stage->view.shown, wallpaper, SCREEN_BOX), 20);
        }
        OK(pel_node_destroy(pane));
    }
}

static void presets_at_scale_1_and_3(struct stage *stage) {
    struct surface *wallpaper = add_wallpaper(stage);
    for (int scale = 1; scale <= 3; scale += 2) {
        float unit = 1.0F / (float)scale;
        use_view(stage, (struct view_setup){.options.scale = (float)scale});
        OK(pel_node_set_rect(pel_node_first_child(stage->root),
                             (pel_rect){0, 0, WIDTH * unit, HEIGHT * unit}));
        for (pel_preset preset = PEL_PRESET_REGULAR; preset <= PEL_PRESET_LENS; preset++) {
            check_context("preset %d at scale %d", preset, scale);
            pel_node *pane = add_glass(stage, SCREEN, preset);
            struct place place = {{6 * unit, 9 * unit, 180 * unit, 126 * unit}, 48 * unit};
            EXPECT_AT_LEAST(judge_at(stage, wallpaper, pane, place), USUAL_PSNR);
            OK(pel_node_destroy(pane));
        }
    }
}

static void all_terms_in_random_company(struct stage *stage) {
    static const float greatest[MODEL_STYLE_KEYS] = {
        KEY(BLUR) = 6,          KEY(SCATTER) = 12, KEY(WIDE) = 12,           KEY(FINE_SHARE) = 1,
        KEY(BAND) = 30,         KEY(DEPTH) = 30,   KEY(IOR) = 2.5F,          KEY(DISPERSION) = 0.4F,
        KEY(MIRROR) = 1,        KEY(ZOOM) = 2,     KEY(SATURATION) = 2,      KEY(LIFT) = 0.2F,
        KEY(BEVEL) = 4,         KEY(SPECULAR) = 1, KEY(SPECULAR_POWER) = 12, KEY(COUNTER_LIGHT) = 1,
        KEY(LIGHT_ANGLE) = 360, KEY(FRESNEL) = 1,  KEY(CONTOUR) = 1,         KEY(CONTRAST) = 1.5F,
        KEY(EDGE) = 0.5F};
    struct surface *wallpaper = add_wallpaper(stage);
    for (uint32_t seed = 1; seed <= 100; seed++) {
        check_context("seed %u", seed);
        struct random random = {seed};
        pel_node *pane = add_glass(stage, SCREEN, PEL_PRESET_NONE);
        for (pel_style_key key = PEL_STYLE_BLUR; pel_style_key_name(key); key++) {
            float least = key == PEL_STYLE_IOR || key == PEL_STYLE_ZOOM ? 1.05F : 0;
            if (greatest[key] > 0 && !one_in(&random, 3)) {
                OK(pel_style_set_number(stage->style, key,
                                        random_float(&random, least, greatest[key])));
            }
        }
        OK(pel_style_set_number(stage->style, PEL_STYLE_PROFILE, one_in(&random, 2)));
        OK(pel_style_set_number(stage->style, PEL_STYLE_HIGH_PASS, one_in(&random, 2)));
        pel_color tint = {0.2F, 0.9F, 0.5F, random_float(&random, 0, 0.4F)};
        OK(pel_style_set_color(stage->style, PEL_STYLE_TINT, tint));
        EXPECT_AT_LEAST(judge_at(stage, wallpaper, pane, RANDOM_ITEM(&random, places)), LEAST_PSNR);
        OK(pel_node_destroy(pane));
    }
}

static void a_pane_sees_through_those_below_unless_they_share(struct stage *stage) {
    struct surface *wallpaper = add_wallpaper(stage);
    stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
    pel_node *node = add_glass(stage, (pel_rect){10, 10, 120, 90}, PEL_PRESET_REGULAR_DARK);
    struct model_pane lower = model_pane_of(stage, node, 0);
    node = add_glass(stage, (pel_rect){70, 50, 110, 80}, PEL_PRESET_THICK);
    struct model_pane upper = model_pane_of(stage, node, 0);
    for (int shared = 0; shared <= 1; shared++) {
        struct model below = model_of(wallpaper), model = model_of(wallpaper);
        OK(pel_node_set_shared_backdrop(stage->parent, shared));
        model_draw_pane(&model, &below, &lower);
        model_draw_pane(&model, shared ? &below : &model, &upper);
        free(below.levels);
        EXPECT_AT_LEAST(judge_model(model, draw(stage), upper.box), USUAL_PSNR);
    }
}

/* The model's backdrop is the library's own shadow, cast by a rect that lies off screen. */
static void the_contact_shadow_is_refracted_with_the_backdrop(struct stage *stage) {
    const struct place place = {{30, 30, 130, 80}, 28};
    add_wallpaper(stage);
    for (pel_preset preset = PEL_PRESET_CLEAR; preset <= PEL_PRESET_THICK; preset++) {
        check_context("preset %d", preset);
        pel_node *nodes[] = {add_rect(stage, place.rect, CLEAR),
                             add_glass(stage, place.rect, preset)};
        move_to(nodes[0], place.rect.x - WIDTH, place.rect.y);
        OK(pel_style_set_number(stage->style, PEL_STYLE_SHADOW_INSIDE, 1));
        for (int i = 0; i < 2; i++) {
            OK(pel_node_set_radius(nodes[i], place.radius));
            OK(pel_node_set_shadow(nodes[i], 6, (pel_point){i == 0 ? WIDTH + 2 : 2, 6},
                                   (pel_color){0, 0, 0.1F, 0.35F}));
        }
        OK(pel_node_set_visible(nodes[1], false));
        struct surface *shaded = snapshot(stage);
        OK(pel_node_destroy(nodes[0]));
        OK(pel_node_set_visible(nodes[1], true));
        EXPECT_AT_LEAST(judge_at(stage, shaded, nodes[1], place), LEAST_PSNR);
        OK(pel_node_destroy(nodes[1]));
    }
}

/* Of the pixel just inside the middle of a pane's left side, over white. */
static int shade_at_side(struct stage *stage, float radius, float offset, float depth) {
    remove_nodes(stage);
    add_rect(stage, SCREEN, WHITE);
    pel_node *pane = add_glass(stage, (pel_rect){10, 2, 170, 140}, PEL_PRESET_NONE);
    OK(pel_style_set_number(stage->style, PEL_STYLE_SHADOW_INSIDE, 1));
    OK(pel_style_set_number(stage->style, PEL_STYLE_BAND, 8));
    OK(pel_style_set_number(stage->style, PEL_STYLE_DEPTH, depth));
    OK(pel_node_set_radius(pane, radius));
    OK(pel_node_set_shadow(pane, 2, (pel_point){0, offset}, (pel_color){0, 0, 0, 1}));
    return channel(surface_get(draw(stage), 10, 72), 0);
}

static void a_straight_side_shows_its_own_part_of_the_contact_shadow(struct stage *stage) {
    EXPECT_EQUAL(shade_at_side(stage, 30, 32, 0), shade_at_side(stage, 0, 0, 0));
    EXPECT_EQUAL(shade_at_side(stage, 8, 0, 60), 0);
}

int main(void) {
    static const struct test tests[] = {
        TEST(each_term_on_each_outline),
        TEST(presets_at_scale_1_and_3),
        TEST(all_terms_in_random_company),
        TEST(a_pane_sees_through_those_below_unless_they_share),
        TEST(the_contact_shadow_is_refracted_with_the_backdrop),
        TEST(a_straight_side_shows_its_own_part_of_the_contact_shadow),
    };
    return stage_run(tests, COUNT_OF(tests));
}
