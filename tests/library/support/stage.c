#include "stage.h"

#include <stdlib.h>

static const struct test *all_tests;

static const char *test_name(size_t index) {
    return all_tests[index].name;
}

static void run_test(size_t index) {
    struct stage *stage = must_allocate(sizeof *stage);
    heap_init(&stage->heap, JUNK);
    pel_scene_options options = {sizeof options, &stage->heap.allocator};
    OK(pel_scene_create(&options, &stage->scene));
    stage->parent = stage->root = pel_scene_root(stage->scene);
    use_view(stage, (struct view_setup){0});

    all_tests[index].run(stage);

    view_finish(&stage->view);
    pel_scene_destroy(stage->scene);
    heap_expect_empty(&stage->heap);
    for (int i = 0; i < stage->kept_count; i++) {
        surface_destroy(stage->kept[i]);
    }
    free(stage);
}

int stage_run(const struct test *tests, size_t count) {
    all_tests = tests;
    return check_run(count, test_name, run_test);
}

void use_view(struct stage *stage, struct view_setup setup) {
    if (setup.options.width == 0) {
        setup.options.width = WIDTH;
        setup.options.height = HEIGHT;
    }
    view_finish(&stage->view);
    view_init(&stage->view, stage->scene, setup);
}

void remove_nodes(struct stage *stage) {
    while (pel_node_first_child(stage->root)) {
        OK(pel_node_destroy(pel_node_first_child(stage->root)));
    }
    stage->parent = stage->root;
}

struct surface *keep(struct stage *stage, struct surface *surface) {
    EXPECT(stage->kept_count < MAX_KEPT);
    stage->kept[stage->kept_count++] = surface;
    return surface;
}

struct surface *new_picture(struct stage *stage, int width, int height, struct layout layout) {
    struct surface *surface = keep(stage, surface_create(width, height, layout));
    surface_paint(surface, surface_box(surface), width * height, (pel_box){0});
    return surface;
}

pel_node *add_node(struct stage *stage, pel_node_type type, pel_rect rect) {
    pel_node *node = NULL;
    OK(pel_node_create(stage->parent, type, &node));
    OK(pel_node_set_rect(node, rect));
    return node;
}

pel_node *add_rect(struct stage *stage, pel_rect rect, pel_color color) {
    pel_node *node = add_node(stage, PEL_NODE_RECT, rect);
    OK(pel_node_set_color(node, color));
    return node;
}

pel_node *add_image(struct stage *stage, pel_rect rect, const struct surface *surface) {
    pel_node *node = add_node(stage, PEL_NODE_IMAGE, rect);
    OK(pel_image_create(stage->scene, &surface->pixels, &stage->image));
    OK(pel_node_set_image(node, stage->image));
    return node;
}

static pel_node *add_pane(struct stage *stage, pel_node_type type, pel_rect rect,
                          pel_preset preset) {
    pel_node *node = add_node(stage, type, rect);
    OK(pel_style_create(stage->scene, preset, &stage->style));
    stage->preset = preset;
    OK(pel_node_set_style(node, stage->style));
    return node;
}

pel_node *add_blur(struct stage *stage, pel_rect rect, float sigma) {
    pel_node *node = add_pane(stage, PEL_NODE_BLUR, rect, PEL_PRESET_NONE);
    OK(pel_style_set_number(stage->style, PEL_STYLE_BLUR, sigma));
    return node;
}

pel_node *add_glass(struct stage *stage, pel_rect rect, pel_preset preset) {
    return add_pane(stage, PEL_NODE_GLASS, rect, preset);
}

struct surface *add_wallpaper(struct stage *stage) {
    int width = stage->view.setup.options.width, height = stage->view.setup.options.height;
    struct surface *surface = new_picture(stage, width, height, (struct layout){0});
    add_image(stage, (pel_rect){0, 0, width, height}, surface);
    return surface;
}

pel_node *with_path(struct stage *stage, pel_node *node, const char *svg) {
    OK(pel_path_create(stage->scene, &stage->path));
    OK(pel_path_set_svg(stage->path, svg, NULL));
    OK(pel_node_set_path(node, stage->path, (pel_point){0, 0}));
    return node;
}

struct sampler add_sampler(struct stage *stage) {
    const pel_color colors[] = {RED, SHADE, WHITE};
    struct sampler sampler;
    add_wallpaper(stage);
    struct surface *picture =
        new_picture(stage, 150, 130, (struct layout){.format = PEL_FORMAT_ARGB8888});
    add_image(stage, (pel_rect){140, 8, 40, 36}, picture);

    pel_node *outside = stage->parent;
    stage->parent = sampler.group = add_node(stage, PEL_NODE_GROUP, (pel_rect){9, 7, 140, 110});
    OK(pel_node_set_clip(sampler.group, true));
    OK(pel_node_set_opacity(sampler.group, 0.9F));
    sampler.image = add_image(stage, (pel_rect){-6, -5, 110, 90}, picture);
    sampler.rect = add_rect(stage, (pel_rect){60, 14, 90, 40}, RED);
    OK(pel_node_set_gradient(sampler.rect, (pel_point){0, 0}, (pel_point){1, 1}, NULL, colors, 3));
    sampler.blur = add_blur(stage, (pel_rect){20, 40, 90, 60}, 6);
    stage->parent = outside;
    sampler.glass = add_glass(stage, (pel_rect){50, 80, 130, 52}, PEL_PRESET_REGULAR);

    pel_node *nodes[] = {sampler.group, sampler.rect, sampler.image, sampler.blur, sampler.glass};
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        OK(pel_node_set_radius(nodes[i], 16));
        OK(pel_node_set_border(nodes[i], 1.5F, SHADE));
        OK(pel_node_set_shadow(nodes[i], 4, (pel_point){1, 3}, SHADE));
    }
    return sampler;
}

void move_to(pel_node *node, float x, float y) {
    pel_rect rect = pel_node_rect(node);
    OK(pel_node_set_rect(node, (pel_rect){x, y, rect.width, rect.height}));
}

const struct surface *draw(struct stage *stage) {
    return view_draw(&stage->view);
}

struct surface *snapshot(struct stage *stage) {
    return keep(stage, surface_clone(draw(stage)));
}

pel_stats draw_stats(struct stage *stage) {
    draw(stage);
    return stage->view.stats;
}

pel_pane_stats pane_stats(struct stage *stage, const pel_node *pane) {
    pel_pane_stats stats = {.struct_size = sizeof stats};
    OK(pel_renderer_pane_stats(stage->view.renderer, pane, &stats));
    return stats;
}

void expect_cold(struct stage *stage) {
    draw(stage);
    struct surface *cold = draw_cold(stage->scene, &stage->view.setup);
    surface_expect_same(stage->view.shown, cold, "unlike a fresh renderer's picture");
    surface_destroy(cold);
}
