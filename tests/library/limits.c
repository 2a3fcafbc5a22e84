/* All up to a limit works, and all past it is refused. */
#include "support/stage.h"

static pel_status try_renderer(struct stage *stage, pel_renderer_options options) {
    pel_renderer *renderer = NULL;
    options.struct_size = sizeof options;
    pel_status status = pel_renderer_create(stage->scene, &options, &renderer);
    EXPECT((status == PEL_OK) == (renderer != NULL));
    pel_renderer_destroy(renderer);
    return status;
}

static void renderer_options(struct stage *stage) {
    const int past = PEL_MAX_OUTPUT_SIDE + 1;
    pel_renderer_options options = {.width = 9, .height = 9, .isa = "abacus"};
    FAILS(PEL_ERROR_UNSUPPORTED, try_renderer(stage, options));
    options.isa = NULL;
    options.threads = PEL_MAX_THREADS + 1;
    FAILS(PEL_ERROR_LIMIT, try_renderer(stage, options));
    options.threads = PEL_MAX_THREADS;
    FAILS(HAS_THREADS ? PEL_OK : PEL_ERROR_UNSUPPORTED, try_renderer(stage, options));
    options.threads = 0;
    options.memory_limit = 1;
    FAILS(PEL_ERROR_MEMORY, try_renderer(stage, options));
    options.allocator = &(pel_allocator){.struct_size = sizeof(pel_allocator),
                                         .allocate = stage->heap.allocator.allocate};
    FAILS(PEL_ERROR_ARGUMENT, try_renderer(stage, options));
    FAILS(PEL_ERROR_NUMBER, try_renderer(stage, (pel_renderer_options){.width = 9}));
    FAILS(PEL_ERROR_LIMIT, try_renderer(stage, (pel_renderer_options){.width = past, .height = 9}));
    FAILS(PEL_ERROR_LIMIT, pel_renderer_set_output(stage->view.renderer, 9, past, 1, 0));
    FAILS(PEL_ERROR_NUMBER, pel_renderer_set_output(stage->view.renderer, -9, 9, 1, 0));
    expect_cold(stage);
}

static void the_largest_output_draws_its_far_corner(struct stage *stage) {
    const int side = PEL_MAX_OUTPUT_SIDE;
    stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){0});
    add_sampler(stage);
    struct surface *wanted = snapshot(stage);
    struct surface *corner = new_picture(stage, WIDTH, HEIGHT, (struct layout){0});
    pel_frame *frame = NULL;
    move_to(stage->parent, (float)(side - WIDTH), (float)(side - HEIGHT));
    OK(pel_renderer_set_output(stage->view.renderer, side, side, 1, PEL_TRANSFORM_NORMAL));
    OK(pel_frame_begin(stage->view.renderer, 0, 0, &frame));
    OK(pel_frame_draw(frame, &corner->pixels, side - WIDTH, side - HEIGHT));
    pel_frame_end(frame, true);
    EXPECT_WITHIN(surface_difference(corner, wanted, (pel_box){70, 70, WIDTH, HEIGHT}), 0, 2);
}

static void image_sizes(struct stage *stage) {
    for (int tall = 0; tall < 2; tall++) {
        struct surface *line =
            keep(stage, surface_create(tall ? 1 : PEL_MAX_IMAGE_SIDE, tall ? PEL_MAX_IMAGE_SIDE : 1,
                                       (struct layout){0}));
        add_image(stage, SCREEN, line);
        EXPECT_EQUAL(surface_get(draw(stage), WIDTH - 1, HEIGHT - 1), grey(JUNK));
        remove_nodes(stage);
    }

    /* Pixels are not read until they are drawn, and these never are. */
    pel_pixels pixels = {sizeof pixels, stage, 20000, PEL_MAX_IMAGE_PIXELS / 20000,
                         .format = PEL_FORMAT_A8};
    OK(pel_image_create(stage->scene, &pixels, &stage->image));
    pixels.height++;
    FAILS(PEL_ERROR_LIMIT, pel_image_attach(stage->image, &pixels, NULL, 0));
}

static void node_count(struct stage *stage) {
    pel_node *node = NULL;
    for (int i = 0; i < PEL_MAX_NODES; i++) {
        node = add_rect(stage, (pel_rect){i % WIDTH, i / WIDTH % HEIGHT, 1, 1}, RED);
    }
    FAILS(PEL_ERROR_LIMIT, pel_node_create(stage->root, PEL_NODE_RECT, &node));
    EXPECT_EQUAL(surface_get(draw(stage), WIDTH - 1, HEIGHT - 1), 0xffff0000);
    OK(pel_node_destroy(node));
    add_rect(stage, SCREEN, WHITE);
    EXPECT_EQUAL(surface_get(draw(stage), WIDTH - 1, HEIGHT - 1), grey(255));
}

static void group_depth(struct stage *stage) {
    pel_node *spare = add_node(stage, PEL_NODE_GROUP, SCREEN);
    for (int depth = 0; depth < PEL_MAX_DEPTH; depth++) {
        stage->parent = add_node(stage, PEL_NODE_GROUP, (pel_rect){1, 1, 120, 100});
        OK(pel_node_set_clip(stage->parent, true));
        OK(pel_node_set_radius(stage->parent, 9));
        OK(pel_node_set_opacity(stage->parent, 0.99F));
    }
    pel_node *leaf = add_rect(stage, SCREEN, WHITE);
    EXPECT_WITHIN(channel(surface_get(draw(stage), 90, 80), 0), 110, 150);
    add_blur(stage, SCREEN, 3);
    expect_cold(stage);
    FAILS(PEL_ERROR_LIMIT, pel_node_create(stage->parent, PEL_NODE_GROUP, &leaf));
    FAILS(PEL_ERROR_LIMIT, pel_node_place(spare, stage->parent, NULL));
    FAILS(PEL_ERROR_LIMIT, pel_node_place(pel_node_next_sibling(spare), spare, NULL));
    OK(pel_node_place(spare, pel_node_parent(stage->parent), NULL));
}

static void gradient_stops(struct stage *stage) {
    const pel_point from = {0, 0}, to = {1, 0};
    pel_color colors[PEL_MAX_GRADIENT_STOPS + 1];
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        colors[i] = i < PEL_MAX_GRADIENT_STOPS / 2 ? WHITE : RED;
    }
    pel_node *node = add_node(stage, PEL_NODE_RECT, SCREEN);
    OK(pel_node_set_gradient(node, from, to, NULL, colors, PEL_MAX_GRADIENT_STOPS));
    FAILS(PEL_ERROR_LIMIT, pel_node_set_gradient(node, to, from, NULL, colors, COUNT_OF(colors)));
    FAILS(PEL_ERROR_NUMBER,
          pel_node_set_gradient(node, to, from, (float[]){0.6F, 0.5F}, colors, 2));
    EXPECT_EQUAL(surface_get(draw(stage), WIDTH / 2 - 3, 0), grey(255));
    EXPECT_EQUAL(surface_get(stage->view.shown, WIDTH / 2 + 3, 0), 0xffff0000);
}

/* What lies past an older struct's end is junk here, and must not be read or written. */
int main(void) {
    static const struct test tests[] = {
        TEST(renderer_options), TEST(the_largest_output_draws_its_far_corner),
        TEST(image_sizes),      TEST(node_count),
        TEST(group_depth),      TEST(gradient_stops),
    };
    return stage_run(tests, COUNT_OF(tests));
}
