/* `blur` and `glass`: one effect on one image file, drawn in place. */
#include "caption.h"
#include "commands.h"
#include "recorder.h"

#include <pellucid/draw.h>

#include <math.h>
#include <string.h>
#include <unistd.h>

typedef bool effect(pel_context *context, const struct picture *picture,
                    const struct options *options, struct problem *problem);

/* The side of a square as large as the picture. Defaults are shares of it, so that a photograph
 * looks the same at any resolution. */
static double mean_side(const struct picture *picture) {
    return sqrt((double)picture->width * picture->height);
}

static bool choose_rect(const struct picture *picture, const struct options *options,
                        pel_rect usual, pel_rect *out, struct problem *problem) {
    const pel_rect rect = options->rect.width > 0 ? options->rect : usual;
    *out = rect;
    return (rect.x < (float)picture->width && rect.y < (float)picture->height &&
            rect.x + rect.width > 0 && rect.y + rect.height > 0) ||
           FAIL(problem, "--rect lies outside the picture, which is %dx%d", picture->width,
                picture->height);
}

static bool draw_blur(pel_context *context, const struct picture *picture,
                      const struct options *options, struct problem *problem) {
    const double sigmas_a_side = 72;
    const pel_pixels pixels = picture_pixels(picture);
    const pel_rect whole = {0, 0, (float)picture->width, (float)picture->height};
    pel_drawing drawing = {
        .struct_size = sizeof drawing,
        .radius = (float)fmax(options->radius, 0),
        .sigma = (float)(options->sigma == NOT_GIVEN ? mean_side(picture) / sigmas_a_side
                                                     : options->sigma),
        .tint = options->tint,
    };
    return choose_rect(picture, options, whole, &drawing.rect, problem) &&
           succeeded(pel_blur(context, &pixels, &drawing), "blur", problem);
}

static pel_rect middle_of(const struct picture *picture) {
    const double side = mean_side(picture);
    const double width = ceil(fmin(side * 0.72, picture->width * 0.8));
    const double height = ceil(fmin(width * 0.36, picture->height * 0.6));
    return (pel_rect){(float)floor((picture->width - width) / 2),
                      (float)floor((picture->height - height) / 2), (float)width, (float)height};
}

/* The presets are made for panes of some 100 units on a screen of some 500. */
static float scale_for(const struct picture *picture, pel_rect pane) {
    return (float)fmax(fmin(mean_side(picture) / 480, fminf(pane.width, pane.height) / 96), 1);
}

static bool draw_glass(pel_context *context, const struct picture *picture,
                       const struct options *options, struct problem *problem) {
    const pel_pixels pixels = picture_pixels(picture);
    pel_rect pane;
    if (!choose_rect(picture, options, middle_of(picture), &pane, problem)) {
        return false;
    }
    const float scale = options->scale > 0 ? (float)options->scale : scale_for(picture, pane);
    const float radius = options->radius == NOT_GIVEN
                             ? fminf(fminf(pane.width, pane.height) / 2, 44 * scale)
                             : (float)options->radius;
    const pel_drawing drawing = {
        .struct_size = sizeof drawing,
        .rect = {pane.x / scale, pane.y / scale, pane.width / scale, pane.height / scale},
        .radius = radius / scale,
        .scale = scale,
        .preset = (pel_preset)options->style,
        .tint = options->tint,
    };
    return succeeded(pel_glass(context, &pixels, &drawing), "draw the glass", problem) &&
           (!options->text || caption_draw(picture, options->text, pane, radius, problem));
}

static bool apply(effect *draw, const struct picture *picture, const struct options *options,
                  struct problem *problem) {
    const pel_context_options settings = {
        .struct_size = sizeof settings,
        .threads = options->threads,
        .isa = pel_isa_name(options->isa),
    };
    pel_context *context = NULL;
    const bool done = succeeded(pel_context_create(&settings, &context), "draw", problem) &&
                      draw(context, picture, options, problem);
    pel_context_destroy(context);
    return done;
}

static bool retouch(effect *draw, const struct options *options, enum recording recording,
                    struct output *output, struct problem *problem) {
    const char *path = strcmp(options->input, "-") == 0 ? NULL : options->input;
    struct picture picture;
    bool done = (picture_load(&picture, path, PEL_MAX_OUTPUT_SIDE, problem) &&
                 apply(draw, &picture, options, problem)) ||
                FAIL_WITHIN(problem, path ? path : "standard input");
    const pel_pixels pixels = picture_pixels(&picture);
    done = done && record_still(recording, &pixels, output, problem);
    picture_finish(&picture);
    return done;
}

static bool check_usage(const struct options *options, enum recording *recording,
                        struct problem *problem) {
    if (options->text && !g_utf8_validate(options->text, -1, NULL)) {
        return FAIL(problem, "--text: expected UTF-8");
    }
    if (options->text && strlen(options->text) > MOST_CAPTION_BYTES) {
        return FAIL(problem, "--text: past the limit of %d bytes", MOST_CAPTION_BYTES);
    }
    if (strcmp(options->out, "-") == 0 && isatty(STDOUT_FILENO)) {
        return FAIL(problem, "standard output is a terminal; redirect it, or name a file");
    }
    return recording_for(options->out, RECORDING_PNG, recording, problem);
}

static enum exit_status run_effect(effect *draw, const struct options *options,
                                   struct problem *problem) {
    enum recording recording = RECORDING_PNG;
    if (!check_usage(options, &recording, problem)) {
        return STATUS_USAGE;
    }
    struct output *output = output_open(options->out, problem);
    const bool done = output && retouch(draw, options, recording, output, problem) &&
                      output_commit(output, problem);
    output_close(output);
    return done ? STATUS_DONE : STATUS_FAILED;
}

enum exit_status run_blur(const struct options *options, struct problem *problem) {
    return run_effect(draw_blur, options, problem);
}

enum exit_status run_glass(const struct options *options, struct problem *problem) {
    return run_effect(draw_glass, options, problem);
}
