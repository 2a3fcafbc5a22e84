/* Glass that turns light or dark with its backdrop, and the ink that suits a pane. */
#include "support/call.h"

static const pel_rect bar = {16, 40, 160, 64};
static const pel_rect label = {80, 66, 30, 10};
static const int64_t millisecond = 1000000;

enum {
    GLASS_X = 56,
    INK_X = 90,
    MIDDLE_Y = 70
};

static pel_color grey_color(int level) {
    const float value = (float)level / 255;
    return (pel_color){value, value, value, 1};
}

/* As WCAG defines it. */
static double luminance(uint32_t color) {
    static const double weights[3] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        const double value = channel(color, i) / 255.0;
        sum += weights[i] * (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return sum;
}

static double contrast(uint32_t a, uint32_t b) {
    return (fmax(luminance(a), luminance(b)) + 0.05) / (fmin(luminance(a), luminance(b)) + 0.05);
}

static pel_node *add_ink(struct stage *stage, pel_rect rect) {
    pel_node *ink = add_node(stage, PEL_NODE_RECT, rect);
    OK(pel_node_set_auto_color(ink, true));
    return ink;
}

/* Returns the ground. */
static pel_node *add_labelled_bar(struct stage *stage, pel_preset preset, int level) {
    pel_node *ground = add_rect(stage, SCREEN, grey_color(level));
    OK(pel_node_set_radius(add_glass(stage, bar, preset), 32));
    add_ink(stage, label);
    return ground;
}

static int level_at(const struct surface *picture, int x) {
    return channel(surface_get(picture, x, MIDDLE_Y), 1);
}

static void the_first_frame_suits_its_backdrop(struct stage *stage) {
    pel_node *ground = add_labelled_bar(stage, PEL_PRESET_AUTO, 0);
    for (int level = 0; level <= 255; level += 15) {
        check_context("grey %d", level);
        OK(pel_node_set_color(ground, grey_color(level)));
        use_view(stage, (struct view_setup){.options.threads = HAS_THREADS ? 2 : 1});
        const struct surface *picture = draw(stage);
        EXPECT_EQUAL(level_at(picture, INK_X), level < 120 ? 255 : 0);
        EXPECT(level < 120 ? level_at(picture, GLASS_X) < 64 : level_at(picture, GLASS_X) > 180);
        EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NEVER);
    }
}

/* A patch of the worst colour lies under the label, too small to turn the glass. */
static void the_ink_can_be_read_over_any_backdrop(struct stage *stage) {
    pel_node *ground = add_rect(stage, SCREEN, WHITE);
    pel_node *patch = add_rect(stage, (pel_rect){36, 0, 44, HEIGHT}, WHITE);
    OK(pel_node_set_radius(add_glass(stage, bar, PEL_PRESET_AUTO), 32));
    add_ink(stage, label);
    for (int i = 0; i < 16; i++) {
        check_context("colours %d", i);
        OK(pel_node_set_color(ground, grey_color(i / 8 * 255)));
        OK(pel_node_set_color(patch, (pel_color){i % 2, i / 2 % 2, i / 4 % 2, 1}));
        use_view(stage, (struct view_setup){.layout.format = PEL_FORMAT_RGB565});
        const struct surface *picture = draw(stage);
        const uint32_t ink = surface_get(picture, INK_X, MIDDLE_Y);
        EXPECT_EQUAL(channel(ink, 1), i < 8 ? 255 : 0);
        for (int at = 0; at < 40 * 8; at++) {
            EXPECT_AT_LEAST(contrast(ink, surface_get(picture, 38 + at % 40, 66 + at / 40)), 4.5);
        }
    }
}

static void it_fades_and_then_rests(struct stage *stage) {
    pel_node *ground = add_labelled_bar(stage, PEL_PRESET_AUTO, 255);
    draw(stage);
    OK(pel_node_set_color(ground, grey_color(0)));
    int before = level_at(draw(stage), GLASS_X);
    int frames = 0;
    for (; pel_renderer_next_due(stage->view.renderer) != PEL_DUE_NEVER; frames++) {
        const int level = level_at(draw(stage), GLASS_X);
        EXPECT_WITHIN(before - level, 0, 16);
        EXPECT_WITHIN(frames, 0, 20);
        before = level;
    }
    EXPECT_AT_LEAST(frames, 12);
    expect_cold(stage);
    EXPECT_EQUAL(draw_stats(stage).written_px, 0);
}

static void a_program_can_follow_the_fade(struct stage *stage) {
    pel_node *ground = add_rect(stage, SCREEN, WHITE);
    const pel_node *plain = add_glass(stage, (pel_rect){0, 0, 20, 20}, PEL_PRESET_REGULAR);
    const pel_node *pane = add_glass(stage, bar, PEL_PRESET_AUTO);
    draw(stage);
    const pel_renderer *renderer = stage->view.renderer;
    float darkness = -1;
    EXPECT_EQUAL(pel_renderer_darkness(renderer, plain, &darkness), PEL_ERROR_UNAVAILABLE);
    OK(pel_renderer_darkness(renderer, pane, &darkness));
    EXPECT(darkness == 0);
    OK(pel_node_set_color(ground, grey_color(0)));
    int steps = 0;
    do {
        const float before = darkness;
        draw(stage);
        OK(pel_renderer_darkness(renderer, pane, &darkness));
        EXPECT(darkness >= before);
        steps += darkness > before;
    } while (pel_renderer_next_due(renderer) != PEL_DUE_NEVER);
    EXPECT(darkness == 1);
    EXPECT_AT_LEAST(steps, 10);
}

static void a_backdrop_that_hovers_turns_nothing(struct stage *stage) {
    pel_node *ground = add_labelled_bar(stage, PEL_PRESET_AUTO, 110);
    draw(stage);
    static const struct {
        int ground, ink;
    } steps[] = {{130, 255}, {110, 255}, {136, 0}, {110, 0}, {130, 0}, {104, 255}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        check_context("step %zu", i);
        OK(pel_node_set_color(ground, grey_color(steps[i].ground)));
        draw(stage);
        EXPECT_EQUAL(level_at(view_settle(&stage->view), INK_X), steps[i].ink);
    }
}

/* Such a program must not be woken for ever, nor be left with the wrong glass. */
static void a_program_may_skip_frames_with_no_damage(struct stage *stage) {
    pel_node *ground = add_labelled_bar(stage, PEL_PRESET_AUTO, 255);
    struct surface *target = snapshot(stage);
    OK(pel_node_set_color(ground, grey_color(0)));
    int frames = 0;
    for (int64_t now = 0; pel_renderer_next_due(stage->view.renderer) != PEL_DUE_NEVER; frames++) {
        pel_frame *frame = NULL;
        OK(pel_frame_begin(stage->view.renderer, now += 10 * millisecond, 1, &frame));
        const bool changed = pel_frame_repaint(frame, NULL) > 0;
        OK(changed ? pel_frame_draw(frame, &target->pixels, 0, 0) : PEL_OK);
        pel_frame_end(frame, changed);
        EXPECT_WITHIN(frames, 0, 40);
    }
    EXPECT_EQUAL(level_at(target, INK_X), 255);
}

static void ink_suits_any_pane_or_else_the_theme(struct stage *stage) {
    static const struct {
        pel_preset preset;
        int ground, ink;
    } cases[] = {{PEL_PRESET_REGULAR, 0, 255},        {PEL_PRESET_REGULAR, 60, 0},
                 {PEL_PRESET_REGULAR_DARK, 160, 255}, {PEL_PRESET_CLEAR, 60, 255},
                 {PEL_PRESET_CLEAR, 200, 0},          {PEL_PRESET_CHROME, 20, 255}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_context("case %zu", i);
        remove_nodes(stage);
        add_labelled_bar(stage, cases[i].preset, cases[i].ground);
        EXPECT_EQUAL(level_at(draw(stage), INK_X), cases[i].ink);
    }
    add_ink(stage, (pel_rect){0, 60, 8, 20});
    EXPECT_EQUAL(level_at(draw(stage), 4), 0);
    OK(pel_node_set_theme(stage->root, PEL_THEME_DARK, true));
    EXPECT_EQUAL(level_at(draw(stage), 4), 255);
}

static void with_no_effects_both_follow_the_theme(struct stage *stage) {
    add_labelled_bar(stage, PEL_PRESET_AUTO, 0);
    OK(pel_node_set_theme(stage->root, PEL_THEME_EFFECTS, false));
    EXPECT(level_at(draw(stage), GLASS_X) > 180 && level_at(draw(stage), INK_X) == 0);
    OK(pel_node_set_theme(stage->root, PEL_THEME_DARK, true));
    EXPECT(level_at(draw(stage), GLASS_X) < 64 && level_at(draw(stage), INK_X) == 255);
}

static void an_ink_that_is_turned_or_blurred_finds_its_pane(struct stage *stage) {
    add_rect(stage, SCREEN, grey_color(0));
    add_glass(stage, bar, PEL_PRESET_AUTO);
    stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){70, 50, 40, 40});
    OK(pel_node_set_rotate(stage->parent, 30));
    OK(pel_node_set_content_blur(stage->parent, 1));
    add_ink(stage, (pel_rect){0, 0, 40, 40});
    EXPECT_EQUAL(level_at(draw(stage), INK_X), 255);
}

static void panes_that_have_fused_adapt_apart(struct stage *stage) {
    add_rect(stage, (pel_rect){0, 0, 96, HEIGHT}, WHITE);
    stage->parent = add_node(stage, PEL_NODE_GROUP, SCREEN);
    OK(pel_node_set_merge(stage->parent, 20));
    for (int i = 0; i < 2; i++) {
        OK(pel_node_set_radius(
            add_glass(stage, (pel_rect){14 + 84.0F * (float)i, 40, 80, 64}, PEL_PRESET_AUTO), 32));
    }
    stage->parent = stage->root;
    add_ink(stage, (pel_rect){70, 66, 10, 10});
    add_ink(stage, (pel_rect){112, 66, 10, 10});
    const struct surface *picture = draw(stage);
    EXPECT(level_at(picture, 40) > 240 && level_at(picture, 75) == 0);
    EXPECT(level_at(picture, 150) < 32 && level_at(picture, 117) == 255);
}

/* Returns the level of the ink. */
static int draw_call(pel_context *context, struct surface *target, pel_drawing drawing,
                     int ground) {
    pel_color ink = CLEAR;
    surface_fill(target, SCREEN_BOX, grey(ground));
    OK(pel_glass(context, &target->pixels, &drawing));
    OK(pel_context_ink(context, &ink));
    return (int)lroundf(255 * ink.g);
}

static void a_call_decides_afresh_unless_it_has_a_time(struct stage *stage) {
    pel_context *context = new_context(stage, (pel_context_options){0});
    struct surface *target = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    for (int lean = 0; lean <= 1; lean++) {
        pel_drawing drawing = {sizeof drawing, bar, .preset = PEL_PRESET_AUTO, .lean = lean};
        EXPECT(draw_call(context, target, drawing, 114) == 255 && level_at(target, GLASS_X) < 64);
        EXPECT(draw_call(context, target, drawing, 126) == 0 && level_at(target, GLASS_X) > 180);
        drawing.time_ns = millisecond;
        EXPECT_EQUAL(draw_call(context, target, drawing, 114), 255);
        drawing.time_ns += 500 * millisecond;
        EXPECT(draw_call(context, target, drawing, 126) == 255 && !pel_context_fading(context));
        EXPECT(draw_call(context, target, drawing, 255) == 255 && pel_context_fading(context));
        drawing.time_ns += 100 * millisecond;
        EXPECT_WITHIN(draw_call(context, target, drawing, 255), 126, 129);
        drawing.time_ns += 100 * millisecond;
        EXPECT(draw_call(context, target, drawing, 255) == 0 && !pel_context_fading(context));
    }
    pel_drawing clear = {sizeof clear, bar, .preset = PEL_PRESET_CLEAR, .auto_ink = true};
    EXPECT_EQUAL(draw_call(context, target, clear, 40), 255);
    clear.auto_ink = false;
    pel_color ink = CLEAR;
    OK(pel_glass(context, &target->pixels, &clear));
    FAILS(PEL_ERROR_UNAVAILABLE, pel_context_ink(context, &ink));
    FAILS(PEL_ERROR_ARGUMENT, pel_context_ink(NULL, &ink));
    pel_context_destroy(context);
}

int main(void) {
    static const struct test tests[] = {
        TEST(the_first_frame_suits_its_backdrop),
        TEST(the_ink_can_be_read_over_any_backdrop),
        TEST(it_fades_and_then_rests),
        TEST(a_program_can_follow_the_fade),
        TEST(a_backdrop_that_hovers_turns_nothing),
        TEST(a_program_may_skip_frames_with_no_damage),
        TEST(ink_suits_any_pane_or_else_the_theme),
        TEST(with_no_effects_both_follow_the_theme),
        TEST(an_ink_that_is_turned_or_blurred_finds_its_pane),
        TEST(panes_that_have_fused_adapt_apart),
        TEST(a_call_decides_afresh_unless_it_has_a_time),
    };
    return stage_run(tests, COUNT_OF(tests));
}
