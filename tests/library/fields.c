/* Distance fields: how true they are, and when they are built. */
#include "support/judge.h"

enum {
    WORKSPACE_CAP = 262144 * 4,
    MAX_CORNERS = 200
};

static const char heart[] = "M50 96C-50 25 25-20 50 26 75-20 150 25 50 96";

static pel_node *add_heart(struct stage *stage, pel_rect rect) {
    pel_node *pane = with_path(stage, add_glass(stage, rect, PEL_PRESET_REGULAR), heart);
    OK(pel_node_set_path(pane, stage->path, (pel_point){100, 100}));
    return pane;
}

/* A white border on black shows, along its inner edge, the distances near its width. */
static void expect_distances(struct stage *stage, pel_node *node, const pel_point *corners,
                             int count, double tolerance) {
    for (int width = 2; width <= 26; width += 3) {
        OK(pel_node_set_border(node, (float)width, WHITE));
        const struct surface *picture = draw(stage);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH, y = i / WIDTH;
            double depth = -model_polygon_distance(corners, count, (pel_point){x + 0.5, y + 0.5});
            double error = channel(surface_get(picture, x, y), 1) / 255.0 -
                           fmax(0, fmin(width + 0.5 - depth, 1));
            EXPECT_THAT(depth < 1 || fabs(error) <= tolerance,
                        "%d corners: at (%d, %d), %.2f deep, a border of %d is off by %.2f", count,
                        x, y, depth, width, error);
        }
    }
}

static int trace_star(pel_point *corners, int points, double inner) {
    for (int i = 0; i < 2 * points; i++) {
        double angle = acos(-1) * i / points, radius = i % 2 ? inner : 68;
        corners[i] = (pel_point){95.3 + radius * sin(angle), 71.6 - radius * cos(angle)};
    }
    return 2 * points;
}

static void distances_are_within_a_quarter_of_a_pixel(struct stage *stage) {
    static const pel_point ell[] = {{0, 0},      {70.5F, 0},      {70.5F, 80},
                                    {WIDTH, 80}, {WIDTH, HEIGHT}, {0, HEIGHT}};
    pel_point corners[MAX_CORNERS];
    for (int glass = 0; glass <= 1; glass++) {
        remove_nodes(stage);
        pel_node *node =
            glass ? add_glass(stage, SCREEN, PEL_PRESET_NONE) : add_rect(stage, SCREEN, CLEAR);
        OK(glass ? pel_style_set_number(stage->style, PEL_STYLE_BAND, 30) : PEL_OK);
        with_path(stage, node, "M0 0H70.5V80H192V144H0");
        expect_distances(stage, node, ell, COUNT_OF(ell), 0.25);

        with_path(stage, node, "M95.3 3.6a68 68 0 0 1 0 136a68 68 0 0 1 0-136");
        expect_distances(stage, node, corners, trace_star(corners, 60, 68), 0.25);

        int count = trace_star(corners, 7, 41);
        OK(pel_path_clear(stage->path));
        for (int i = 0; i < count; i++) {
            OK((i ? pel_path_line_to : pel_path_move_to)(stage->path, corners[i]));
        }
        expect_distances(stage, node, corners, count, 0.25);
    }
}

static void lines_that_cross_the_inside_make_no_rim(struct stage *stage) {
    static const pel_point joined[] = {{10, 10},   {110, 10}, {110, 50}, {180, 50},
                                       {180, 135}, {60, 135}, {60, 95},  {10, 95}};
    pel_point corners[10];
    pel_node *node =
        with_path(stage, add_rect(stage, SCREEN, CLEAR), "M10 10H110V95H10ZM60 50H180V135H60Z");
    expect_distances(stage, node, joined, COUNT_OF(joined), 0.25);

    /* A pentagram, drawn in five strokes. */
    trace_star(corners, 5, 68 * (3 - sqrt(5)) / 2);
    OK(pel_path_clear(stage->path));
    for (int i = 0; i < 5; i++) {
        OK((i ? pel_path_line_to : pel_path_move_to)(stage->path, corners[4 * i % 10]));
    }
    expect_distances(stage, node, corners, COUNT_OF(corners), 0.25);
}

static void a_mask_s_distances_are_from_where_it_is_half_opaque(struct stage *stage) {
    pel_point corners[MAX_CORNERS];
    int count = trace_star(corners, 60, 68);
    struct surface *mask =
        new_picture(stage, WIDTH, HEIGHT, (struct layout){.format = PEL_FORMAT_A8});
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        double distance = model_polygon_distance(corners, count, (pel_point){x + 0.5, y + 0.5});
        surface_set(mask, x, y, (uint32_t)lround(255 * fmax(0, fmin(0.5 - distance, 1))) << 24);
    }
    pel_node *node = add_rect(stage, SCREEN, CLEAR);
    OK(pel_image_create(stage->scene, &mask->pixels, &stage->image));
    OK(pel_node_set_mask(node, stage->image));
    expect_distances(stage, node, corners, count, 0.25);
}

static void expect_built(struct stage *stage, int count) {
    expect_cold(stage);
    EXPECT_EQUAL(stage->view.stats.fields_built, count);
}

static void a_move_a_tint_or_a_twin_builds_nothing(struct stage *stage) {
    add_wallpaper(stage);
    pel_node *pane = add_heart(stage, (pel_rect){10, 10, 100.4F, 90.5F});
    OK(pel_node_set_shadow(pane, 4, (pel_point){0, 3}, SHADE));
    expect_built(stage, 1);
    for (int step = 1; step <= 12; step++) {
        check_context("step %d", step);
        OK(pel_node_set_snap(pane, step < 6));
        move_to(pane, 7.3F * (float)step - 30, 4.6F * (float)step);
        /* Unsnapped, it has its exact size. */
        expect_built(stage, step == 6);
        OK(pel_style_set_color(stage->style, PEL_STYLE_TINT,
                               (pel_color){1, 0, 0, (float)step / 20}));
        OK(pel_node_set_materialize(pane, 1 - (float)step / 20));
        OK(pel_node_set_press(pane, (pel_point){40, 40}, (float)step / 12));
        expect_built(stage, 0);
    }
    pel_node *twin = add_node(stage, PEL_NODE_GLASS, (pel_rect){80, 5, 100.4F, 90.5F});
    OK(pel_node_set_snap(twin, false));
    OK(pel_node_set_path(twin, stage->path, (pel_point){100, 100}));
    expect_built(stage, 0);
}

static void a_new_outline_size_band_or_scale_builds_at_once(struct stage *stage) {
    add_wallpaper(stage);
    pel_node *pane = add_heart(stage, (pel_rect){10, 10, 100, 90});
    expect_built(stage, 1);
    OK(pel_path_line_to(stage->path, (pel_point){5, 95}));
    expect_built(stage, 1);
    OK(pel_node_set_rect(pane, (pel_rect){10, 10, 101, 90}));
    expect_built(stage, 1);
    OK(pel_node_set_rect(pane, (pel_rect){10, 10, 90, 101}));
    expect_built(stage, 1);
    OK(pel_style_set_number(stage->style, PEL_STYLE_BAND, 30));
    expect_built(stage, 1);
    OK(pel_node_set_path(pane, stage->path, (pel_point){120, 100}));
    expect_built(stage, 1);
    OK(pel_node_set_scale(stage->root, 1.25F));
    expect_built(stage, 1);
}

static void a_large_build_leaves_the_workspace_within_its_cap(struct stage *stage) {
    use_view(stage, (struct view_setup){.options = {.width = 1080, .height = 720}});
    add_heart(stage, (pel_rect){0, 0, 1080, 720});
    for (int band = 2; band <= 200; band *= 10) {
        OK(pel_style_set_number(stage->style, PEL_STYLE_BAND, (float)band));
        pel_stats stats = draw_stats(stage);
        EXPECT_EQUAL(stats.fields_built, 1);
        EXPECT_WITHIN(stats.workspace_bytes, 0, WORKSPACE_CAP);
        EXPECT_EQUAL(stats.memory_bytes, stage->heap.bytes);
    }
    OK(pel_renderer_trim(stage->view.renderer));
    EXPECT_WITHIN(stage->heap.bytes, 0, 2 * WORKSPACE_CAP);
}

/* A bordered rect has no tables but its field, which is a record and a block of memory. */
static void a_warm_build_allocates_only_its_result(struct stage *stage) {
    use_view(stage, (struct view_setup){.options = {.width = 512, .height = 256}});
    pel_node *node = with_path(stage, add_rect(stage, (pel_rect){0, 0, 512, 256}, RED), heart);
    OK(pel_node_set_border(node, 12, WHITE));
    draw(stage);
    for (int i = 0; i < 4; i++) {
        OK(pel_node_set_path(node, stage->path, (pel_point){100 + i, 100}));
        size_t blocks = stage->heap.blocks;
        uint64_t workspace = stage->view.stats.workspace_bytes;
        pel_stats stats = draw_stats(stage);
        EXPECT_EQUAL(stats.fields_built, 1);
        EXPECT_WITHIN(stats.allocations, 0, 2);
        EXPECT_EQUAL(stage->heap.blocks, blocks + stats.allocations);
        EXPECT(workspace > 0 && stats.workspace_bytes == workspace);
    }
}

int main(void) {
    static const struct test tests[] = {
        TEST(distances_are_within_a_quarter_of_a_pixel),
        TEST(lines_that_cross_the_inside_make_no_rim),
        TEST(a_mask_s_distances_are_from_where_it_is_half_opaque),
        TEST(a_move_a_tint_or_a_twin_builds_nothing),
        TEST(a_new_outline_size_band_or_scale_builds_at_once),
        TEST(a_large_build_leaves_the_workspace_within_its_cap),
        TEST(a_warm_build_allocates_only_its_result),
    };
    return stage_run(tests, COUNT_OF(tests));
}
