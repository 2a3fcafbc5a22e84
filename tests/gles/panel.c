#include "panel.h"

#include <stdio.h>

static const struct layout read_layout = {.format = PEL_FORMAT_ABGR8888};
static struct gl_context context;

bool device_open(void) {
    const char *absence = gl_context_init(&context);
    if (absence || !gl_context_enter(&context)) {
        printf("Skipped: %s\n", absence ? absence : "no context without a window");
        return false;
    }
    return true;
}

void device_close(void) {
    gl_context_leave(&context);
    gl_context_finish(&context);
}

int device_run(const struct test *tests, size_t count) {
    if (!device_open()) {
        return EXIT_SKIPPED;
    }
    int status = stage_run(tests, count);
    device_close();
    return status;
}

static pel_renderer_options completed(pel_renderer_options options) {
    options.struct_size = sizeof options;
    if (options.width == 0) {
        options.width = WIDTH;
        options.height = HEIGHT;
    }
    return options;
}

static struct surface *surface_for(const pel_renderer_options *options) {
    bool sideways = options->transform & PEL_TRANSFORM_90;
    return surface_create(sideways ? options->height : options->width,
                          sideways ? options->width : options->height, read_layout);
}

struct panel panel_create(pel_scene *scene, struct panel_setup setup) {
    setup.options = completed(setup.options);
    setup.buffers = setup.buffers ? setup.buffers : 1;
    struct panel panel = {setup, .shown = surface_for(&setup.options)};
    OK(pel_gles_renderer_create(scene, &setup.options, &spy_loader, &panel.renderer));
    OK(pel_renderer_set_sampling(panel.renderer, PEL_SAMPLING_FIXED, 1));
    for (int i = 0; i < setup.buffers; i++) {
        EXPECT(gl_target_init(&panel.targets[i], panel.shown->width, panel.shown->height));
        /* Junk, so that a pixel that is not stored, or is blended with the target, shows. */
        glClearColor(1, 0, 1, 0.5F);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    return panel;
}

void panel_finish(struct panel *panel) {
    pel_renderer_destroy(panel->renderer);
    for (int i = 0; i < panel->setup.buffers; i++) {
        gl_target_finish(&panel->targets[i]);
    }
    surface_destroy(panel->shown);
    *panel = (struct panel){0};
}

pel_status panel_try_draw(struct panel *panel) {
    int buffers = panel->setup.buffers;
    const struct gl_target *target = &panel->targets[panel->presented % buffers];
    bool aged = !panel->setup.ageless && panel->presented >= buffers;
    pel_frame *frame = NULL;
    pel_status status = pel_frame_begin(panel->renderer, (int64_t)panel->presented * PERIOD_NS,
                                        aged ? buffers : 0, &frame);
    if (status != PEL_OK) {
        return status;
    }
    status = pel_gles_frame_draw(frame, target->framebuffer, panel->setup.bottom_up);
    pel_frame_end(frame, status == PEL_OK);
    if (status == PEL_OK) {
        EXPECT_EQUAL(glGetError(), GL_NO_ERROR);
        gl_target_read(target, surface_box(panel->shown), &panel->shown->pixels);
        panel->presented++;
    }
    return status;
}

const struct surface *panel_draw(struct panel *panel) {
    pel_status status = panel_try_draw(panel);
    EXPECT_THAT(status == PEL_OK, "%s: %s", pel_status_text(status),
                pel_gles_renderer_error(panel->renderer));
    return panel->shown;
}

pel_gles_info panel_info(const struct panel *panel) {
    pel_gles_info info = {.struct_size = sizeof info};
    OK(pel_gles_renderer_info(panel->renderer, &info));
    return info;
}

struct surface *draw_on_gles(pel_scene *scene, pel_renderer_options options) {
    struct panel panel = panel_create(scene, (struct panel_setup){.options = options});
    struct surface *picture = surface_clone(panel_draw(&panel));
    panel_finish(&panel);
    return picture;
}

struct surface *draw_on_cpu(pel_scene *scene, pel_renderer_options options) {
    options = completed(options);
    struct surface *picture = surface_for(&options);
    pel_renderer *renderer = NULL;
    pel_frame *frame = NULL;
    OK(pel_renderer_create(scene, &options, &renderer));
    OK(pel_renderer_set_sampling(renderer, PEL_SAMPLING_FIXED, 1));
    OK(pel_frame_begin(renderer, 0, 0, &frame));
    OK(pel_frame_draw(frame, &picture->pixels, 0, 0));
    pel_renderer_destroy(renderer);
    return picture;
}

double psnr_within(const struct surface *a, const struct surface *b, pel_box box) {
    double sum = 0;
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            uint32_t first = surface_get(a, x, y), second = surface_get(b, x, y);
            for (int c = 0; c < 4; c++) {
                sum += pow(channel(first, c) - channel(second, c), 2);
            }
        }
    }
    return sum > 0 ? fmin(10 * log10(255.0 * 255 * 4 * (double)box_area(box) / sum), 99) : 99;
}

void expect_psnr(const struct surface *got, const struct surface *wanted, pel_box box,
                 double least) {
    double psnr = psnr_within(got, wanted, box);
    if (psnr < least) {
        char what[48];
        snprintf(what, sizeof what, "%.1f dB, not %.1f", psnr, least);
        surface_expect_same(got, wanted, what);
    }
}

void expect_near(const struct surface *got, const struct surface *wanted, int levels) {
    if (surface_difference(got, wanted, surface_box(got)) > levels) {
        surface_expect_same(got, wanted, "more than rounding apart");
    }
}
