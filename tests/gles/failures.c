/* A driver that is absent, old, small, full or broken. */
#include "panel.h"
#include "support/sized.h"

#include <string.h>

static const struct panel_setup plain = {0};
static const pel_renderer_options output = {sizeof output, .width = WIDTH, .height = HEIGHT};

static void expect_refusal(struct stage *stage, struct faults faults, pel_status wanted) {
    pel_renderer *renderer = NULL;
    spy = (struct spy){.faults = faults};
    pel_status status = pel_gles_renderer_create(stage->scene, &output, &spy_loader, &renderer);
    spy.faults = (struct faults){0};
    FAILS(wanted, status);
    EXPECT(!renderer);
    EXPECT_EQUAL(spy.alive, 0);
}

static void an_unfit_context_is_refused(struct stage *stage) {
    expect_refusal(stage, (struct faults){.version = "OpenGL ES 2.0"}, PEL_ERROR_UNSUPPORTED);
    expect_refusal(stage, (struct faults){.missing_function = "glBindSampler"},
                   PEL_ERROR_UNSUPPORTED);
    expect_refusal(stage, (struct faults){.max_texture_size = WIDTH - 1}, PEL_ERROR_LIMIT);
    device_close();
    expect_refusal(stage, (struct faults){0}, PEL_ERROR_DEVICE);
    EXPECT(device_open());
}

static void the_back_ends_are_not_confused(struct stage *stage) {
    pel_gles_info info = {.struct_size = sizeof info};
    pel_gles_options no_loader = {.struct_size = sizeof no_loader};
    pel_renderer *renderer = NULL;
    pel_frame *frame = NULL;
    FAILS(PEL_ERROR_ARGUMENT, pel_gles_renderer_create(stage->scene, &output, NULL, &renderer));
    FAILS(PEL_ERROR_ARGUMENT,
          pel_gles_renderer_create(stage->scene, &output, &no_loader, &renderer));
    FAILS(PEL_ERROR_ARGUMENT, pel_gles_renderer_info(stage->view.renderer, &info));
    FAILS(PEL_ERROR_ARGUMENT, pel_gles_renderer_warm(stage->view.renderer));
    OK(pel_frame_begin(stage->view.renderer, 0, 0, &frame));
    FAILS(PEL_ERROR_ARGUMENT, pel_gles_frame_draw(frame, 0, false));
    pel_frame_end(frame, false);

    struct panel panel = panel_create(stage->scene, plain);
    OK(pel_frame_begin(panel.renderer, 0, 0, &frame));
    FAILS(PEL_ERROR_ARGUMENT, pel_frame_draw(frame, &panel.shown->pixels, 0, 0));
    pel_frame_end(frame, false);
    panel_finish(&panel);
}

static pel_status make_renderer(void *scene, void *options) {
    pel_renderer *renderer = NULL;
    pel_status status = pel_gles_renderer_create(scene, &output, options, &renderer);
    pel_renderer_destroy(renderer);
    return status;
}

static pel_status describe_renderer(void *renderer, void *out) {
    return pel_gles_renderer_info(renderer, out);
}

static void structs_may_be_older_or_newer(struct stage *stage) {
    expect_read_at_any_size(make_renderer, stage->scene, &spy_loader, sizeof spy_loader,
                            offsetof(pel_gles_options, load_data));
    struct panel panel = panel_create(stage->scene, plain);
    expect_filled_at_any_size(describe_renderer, panel.renderer, sizeof(pel_gles_info),
                              offsetof(pel_gles_info, max_texture_size));
    panel_finish(&panel);
}

static void expect_failure(struct panel *panel, struct faults faults, pel_status wanted,
                           const char *words) {
    spy.faults = faults;
    pel_status status = panel_try_draw(panel);
    spy.faults = (struct faults){0};
    FAILS(wanted, status);
    const char *error = pel_gles_renderer_error(panel->renderer);
    EXPECT_THAT(strstr(error, words), "\"%s\" lacks \"%s\"", error, words);
}

static void check_new_start(struct stage *stage, struct faults faults, const char *words) {
    spy = (struct spy){0};
    add_wallpaper(stage);
    struct panel panel = panel_create(stage->scene, plain);
    panel_draw(&panel);
    EXPECT(pel_gles_renderer_error(panel.renderer)[0] == '\0');
    add_sampler(stage);
    const struct surface *wanted = keep(stage, draw_on_gles(stage->scene, output));
    expect_failure(&panel, faults, PEL_ERROR_DEVICE, words);
    panel_finish(&panel);
    EXPECT_EQUAL(spy.alive, 0);

    device_close();
    EXPECT(device_open());
    expect_near(keep(stage, draw_on_gles(stage->scene, output)), wanted, 0);
}

static void a_failing_shader_gives_the_log(struct stage *stage) {
    check_new_start(stage, (struct faults){.bad_shaders = true}, "undeclared_name");
}

static void a_lost_context_is_named(struct stage *stage) {
    check_new_start(stage, (struct faults){.lost = true}, "lost");
}

static void an_oversized_image_fails_only_while_shown(struct stage *stage) {
    const struct faults small = {.max_texture_size = 512};
    add_sampler(stage);
    const struct surface *wanted = keep(stage, draw_on_gles(stage->scene, output));
    spy.faults = small;
    struct panel panel = panel_create(stage->scene, plain);
    pel_node *wide = add_image(stage, (pel_rect){-200, 9, 600, 20},
                               new_picture(stage, 600, 20, (struct layout){0}));
    expect_failure(&panel, small, PEL_ERROR_LIMIT, "largest texture");
    OK(pel_node_destroy(wide));
    expect_near(panel_draw(&panel), wanted, 1);
    panel_finish(&panel);
}

static void a_full_device_recovers(struct stage *stage) {
    add_wallpaper(stage);
    struct panel panel = panel_create(stage->scene, plain);
    panel_draw(&panel);
    add_sampler(stage);
    expect_failure(&panel, (struct faults){.out_of_memory = true}, PEL_ERROR_MEMORY, "memory");
    expect_near(panel_draw(&panel), keep(stage, draw_on_gles(stage->scene, output)), 1);
    panel_finish(&panel);
}

int main(void) {
    static const struct test tests[] = {
        TEST(an_unfit_context_is_refused),   TEST(the_back_ends_are_not_confused),
        TEST(structs_may_be_older_or_newer), TEST(a_failing_shader_gives_the_log),
        TEST(a_lost_context_is_named),       TEST(an_oversized_image_fails_only_while_shown),
        TEST(a_full_device_recovers),
    };
    return device_run(tests, COUNT_OF(tests));
}
