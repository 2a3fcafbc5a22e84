/* Short of memory, a call fails cleanly or a simpler picture is drawn, and all recovers. */
#include <string.h>

#include "support/stage.h"

/* A call that fails for lack of memory must work when tried again with memory to spare. */
#define RETRY(call)                                                                                \
    do {                                                                                           \
        pel_status status = (call);                                                                \
        if (status == PEL_ERROR_MEMORY) {                                                          \
            EXPECT(heap->refusals > 0);                                                            \
            heap->last_failure = 0;                                                                \
            status = (call);                                                                       \
        }                                                                                          \
        OK(status);                                                                                \
    } while (0)

enum {
    ACTS = 3
};

struct play {
    struct surface *source;
    uint32_t threads;
    bool outlined;
    struct surface *wanted[ACTS]; /* from the first run, in which nothing fails */
};

static void cast(struct heap *heap, pel_scene *scene, const struct play *play, pel_node *nodes[6]) {
    static const pel_node_type types[] = {PEL_NODE_IMAGE, PEL_NODE_GROUP, PEL_NODE_IMAGE,
                                          PEL_NODE_RECT,  PEL_NODE_BLUR,  PEL_NODE_GLASS};
    const pel_color colors[] = {RED, SHADE};
    pel_image *image = NULL;
    pel_style *style = NULL;
    RETRY(pel_image_create(scene, &play->source->pixels, &image));
    RETRY(pel_style_create(scene, PEL_PRESET_THICK, &style));
    RETRY(pel_style_set_number(style, PEL_STYLE_BLUR, 3));
    for (int i = 0; i < 6; i++) {
        RETRY(pel_node_create(i < 2 || i == 5 ? pel_scene_root(scene) : nodes[1], types[i],
                              &nodes[i]));
        RETRY(pel_node_set_rect(nodes[i], (pel_rect){9 * i, 7 * i, i ? 70 : 150, i ? 50 : 120}));
        RETRY(pel_node_set_radius(nodes[i], 12));
        RETRY(pel_node_set_shadow(nodes[i], 3, (pel_point){0, 2}, SHADE));
    }
    RETRY(pel_node_set_image(nodes[0], image));
    RETRY(pel_node_set_clip(nodes[1], true));
    RETRY(pel_node_set_image(nodes[2], image));
    RETRY(pel_node_set_gradient(nodes[3], (pel_point){0, 0}, (pel_point){1, 1}, NULL, colors, 2));
    RETRY(pel_node_set_style(nodes[4], style));
}

/* Paths, a mask, a merge, a progressive blur with noise, a scaled copy and a theme. */
static void add_outlines(struct heap *heap, pel_scene *scene, const struct play *play,
                         pel_node *nodes[6]) {
    pel_node *root = pel_scene_root(scene), *drop = NULL;
    pel_image *mask = NULL;
    pel_path *path = NULL;
    pel_style *style = NULL;
    RETRY(pel_path_create(scene, &path));
    RETRY(pel_path_set_svg(path, "M0 5A5 5 0 1 1 5 10", NULL));
    for (int i = 0; i < 20; i++) {
        RETRY(pel_path_line_to(path, (pel_point){4 - (float)i / 5, 9 + i % 2}));
    }
    RETRY(pel_node_set_path(nodes[1], path, (pel_point){10, 10}));
    RETRY(pel_node_set_path(nodes[5], path, (pel_point){10, 10}));
    RETRY(pel_image_create(scene, &play->source->pixels, &mask));
    RETRY(pel_node_set_mask(nodes[3], mask));
    RETRY(pel_node_set_border(nodes[3], 2, WHITE));
    RETRY(pel_style_create(scene, PEL_PRESET_CHROME, &style));
    RETRY(pel_style_set_number(style, PEL_STYLE_NOISE, 0.1F));
    RETRY(pel_node_set_style(nodes[4], style));
    RETRY(pel_node_set_progression(nodes[4], PEL_PROGRESSION_LINEAR, (pel_point){0, 0},
                                   (pel_point){0, 1}));
    RETRY(pel_node_set_style(root, style));
    RETRY(pel_node_set_theme(root, PEL_THEME_DARK, true));
    RETRY(pel_node_set_merge(root, 12));
    for (int i = 0; i < 3; i++) {
        RETRY(pel_node_create(root, PEL_NODE_GLASS, &drop));
        RETRY(pel_node_set_rect(drop, (pel_rect){100 + 26 * i, 10, 24, 24}));
        RETRY(pel_node_set_press(drop, (pel_point){9, 9}, 1));
    }
}

/* The picture is right, or says that it is not and then comes right. */
static void present(struct heap *heap, pel_renderer *renderer, struct surface *target,
                    const struct surface *wanted) {
    pel_stats stats = {.struct_size = sizeof stats};
    int simplified = 0;
    while (stats.degraded || pel_renderer_next_due(renderer) != PEL_DUE_NEVER) {
        pel_frame *frame = NULL;
        RETRY(pel_frame_begin(renderer, 0, 1, &frame));
        size_t calls = heap->calls;
        OK(pel_frame_draw(frame, &target->pixels, 0, 0));
        EXPECT_EQUAL(heap->calls, calls);
        pel_frame_end(frame, true);
        OK(pel_renderer_stats(renderer, &stats));
        if (stats.degraded) {
            EXPECT_THAT(heap->refusals > 0 && simplified++ == 0, "degraded with memory to spare");
            heap->last_failure = 0;
        }
    }
    if (wanted) {
        surface_expect_same(target, wanted, "after a failed allocation");
    }
}

static void perform(struct stage *stage, struct heap *heap, struct play *play) {
    pel_scene_options scene_options = {sizeof scene_options, &heap->allocator};
    pel_renderer_options options = {sizeof options, WIDTH, HEIGHT, .threads = play->threads,
                                    .background_fields = play->outlined};
    struct surface *target = surface_create(WIDTH, HEIGHT, (struct layout){0});
    pel_scene *scene = NULL;
    pel_renderer *renderer = NULL;
    pel_node *nodes[6] = {0};
    RETRY(pel_scene_create(&scene_options, &scene));
    RETRY(pel_renderer_create(scene, &options, &renderer));
    cast(heap, scene, play, nodes);
    if (play->outlined) {
        add_outlines(heap, scene, play, nodes);
    }
    for (int act = 0; act < ACTS; act++) {
        present(heap, renderer, target, play->wanted[act]);
        play->wanted[act] =
            play->wanted[act] ? play->wanted[act] : keep(stage, surface_clone(target));
        RETRY(pel_node_set_rect(nodes[5], (pel_rect){60 - 30 * act, 70, 120, 60 + act}));
        RETRY(pel_node_place(nodes[3], pel_scene_root(scene), act % 2 ? NULL : nodes[5]));
        for (int i = 0; i < 20; i++) {
            pel_node *dot = NULL;
            RETRY(pel_node_create(nodes[1], PEL_NODE_RECT, &dot));
            RETRY(pel_node_set_color(dot, WHITE));
            RETRY(pel_node_set_rect(dot, (pel_rect){3 * i, 9 * act, 2, 2}));
        }
    }
    pel_renderer_destroy(renderer);
    pel_scene_destroy(scene);
    surface_destroy(target);
    heap_expect_empty(heap);
}

static void fail_each_allocation(struct stage *stage, bool and_those_after, struct play play) {
    play.source = new_picture(stage, 200, 160, (struct layout){0});
    struct heap heap;
    heap_init(&heap, JUNK);
    perform(stage, &heap, &play);
    for (size_t n = 1; n == 1 || heap.refusals > 0; n++) {
        check_context("allocation %zu", n);
        heap_init(&heap, JUNK);
        heap.first_failure = n;
        heap.last_failure = and_those_after ? SIZE_MAX : n;
        perform(stage, &heap, &play);
        EXPECT(heap.refusals > 0 || heap.calls < n);
    }
}

static void any_one_allocation_may_fail(struct stage *stage) {
    fail_each_allocation(stage, false, (struct play){.threads = HAS_THREADS ? 2 : 1});
    fail_each_allocation(stage, false, (struct play){.outlined = true});
}

static void memory_may_run_out_at_any_point(struct stage *stage) {
    fail_each_allocation(stage, true, (struct play){0});
    fail_each_allocation(stage, true, (struct play){.outlined = true});
}

static void a_failed_edit_changes_nothing(struct stage *stage) {
    const pel_color colors[] = {WHITE, RED, WHITE, RED, WHITE};
    struct sampler sampler = add_sampler(stage);
    char zigzag[400] = "M9 9";
    for (size_t at = strlen(zigzag); at + 5 < sizeof zigzag; at += 4) {
        memcpy(zigzag + at, "h1v1", 5);
    }
    with_path(stage, sampler.glass, "M0 0H99V50");
    struct surface *before = snapshot(stage);
    pel_node *node = NULL;
    pel_image *image = NULL;
    pel_style *style = NULL;
    stage->heap.last_failure = SIZE_MAX;
    FAILS(PEL_ERROR_MEMORY, pel_node_create(stage->root, PEL_NODE_RECT, &node));
    FAILS(PEL_ERROR_MEMORY, pel_image_create(stage->scene, NULL, &image));
    FAILS(PEL_ERROR_MEMORY, pel_style_create(stage->scene, PEL_PRESET_LENS, &style));
    FAILS(PEL_ERROR_MEMORY, pel_node_set_gradient(sampler.rect, (pel_point){1, 0},
                                                  (pel_point){0, 0}, NULL, colors, 5));
    FAILS(PEL_ERROR_MEMORY, pel_path_set_svg(stage->path, zigzag, NULL));
    stage->heap.last_failure = 0;
    EXPECT(!node && !image && !style && !pel_node_next_sibling(sampler.glass));
    use_view(stage, (struct view_setup){0});
    surface_expect_same(draw(stage), before, "after failed edits");
}

static void a_shrinking_limit_degrades_then_fails_then_recovers(struct stage *stage) {
    static struct heap heap;
    heap_init(&heap, JUNK);
    struct sampler sampler = add_sampler(stage);
    use_view(stage, (struct view_setup){.options.allocator = &heap.allocator, .buffers = 2});
    draw(stage);
    int degraded = 0, failed = 0, step = 0;
    for (size_t limit = heap.bytes; limit > 1000; limit -= limit / 40) {
        check_context("limit %zu", limit);
        OK(pel_renderer_set_memory_limit(stage->view.renderer, limit));
        move_to(sampler.glass, (float)(40 + step++ % 9), 80);
        pel_status status = view_try_draw(&stage->view);
        if (status != PEL_OK) {
            FAILS(PEL_ERROR_MEMORY, status);
            failed++;
            continue;
        }
        EXPECT_WITHIN(heap.bytes, 1, limit);
        if (stage->view.stats.degraded) {
            degraded++;
        } else {
            expect_cold(stage);
        }
    }
    EXPECT(degraded > 0 && failed > 0);

    OK(pel_renderer_set_memory_limit(stage->view.renderer, 0));
    EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NOW);
    expect_cold(stage);
    EXPECT_EQUAL(stage->view.stats.degraded, 0);
    view_finish(&stage->view);
    heap_expect_empty(&heap);
}

static void what_was_simplified_has_a_name(struct stage *stage) {
    use_view(stage, (struct view_setup){.options = {.width = 900, .height = 900}});
    add_rect(stage, SCREEN, RED);
    size_t plain = draw_stats(stage).memory_bytes;
    add_image(stage, (pel_rect){0, 0, 700, 300},
              new_picture(stage, 1500, 1500, (struct layout){.format = PEL_FORMAT_A8}));
    add_glass(stage, (pel_rect){0, 100, 900, 800}, PEL_PRESET_CLEAR);
    OK(pel_renderer_set_memory_limit(stage->view.renderer, plain + 500000));
    pel_stats stats = draw_stats(stage);
    EXPECT_EQUAL(stats.degraded, PEL_DEGRADED_EFFECTS | PEL_DEGRADED_PREFILTER);
    EXPECT_EQUAL(stats.scaled_fallbacks, 1);
    EXPECT(pel_renderer_next_due(stage->view.renderer) == PEL_DUE_NEVER);
    EXPECT(strcmp(pel_degraded_name(PEL_DEGRADED_EFFECTS), "effects") == 0);
    EXPECT(strcmp(pel_degraded_name(PEL_DEGRADED_PREFILTER), "prefilter") == 0);
    EXPECT(!pel_degraded_name(0) && !pel_degraded_name(1U << 31));
}

static void caches_keep_to_their_budget(struct stage *stage) {
    const size_t budget = 100000;
    use_view(stage, (struct view_setup){.options.cache_budget = budget});
    add_wallpaper(stage);
    pel_node *pane = add_glass(stage, (pel_rect){0, 0, 180, 130}, PEL_PRESET_CLEAR);
    size_t first = draw_stats(stage).memory_bytes;
    for (int i = 1; i < 60; i++) {
        OK(pel_style_set_number(stage->style, PEL_STYLE_BLUR, 0.6F + (float)i / 200));
        OK(pel_node_set_radius(pane, (float)i / 8));
        EXPECT_WITHIN(draw_stats(stage).memory_bytes, 0, first + 2 * budget);
    }
    size_t held = stage->heap.bytes;
    OK(pel_renderer_trim(stage->view.renderer));
    EXPECT_WITHIN(stage->heap.bytes, 0, held - 180 * 130 * sizeof(uint32_t));
}

int main(void) {
    static const struct test tests[] = {
        TEST(any_one_allocation_may_fail),
        TEST(memory_may_run_out_at_any_point),
        TEST(a_failed_edit_changes_nothing),
        TEST(a_shrinking_limit_degrades_then_fails_then_recovers),
        TEST(what_was_simplified_has_a_name),
        TEST(caches_keep_to_their_budget),
    };
    return stage_run(tests, COUNT_OF(tests));
}
