/* `blur` and `glass`: one effect on one image file, drawn in place. */
#include "caption.h"
#include "commands.h"
#include "recorder.h"

#include "common/file_identity.h"
#include "common/image/exif.h"
#include "common/style_lengths.h"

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
        .tint = options->tint.a == NOT_GIVEN ? (pel_color){0} : options->tint,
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

/* The style goes with the context. */
static bool create_style(pel_context *context, const struct options *options, float scale,
                         pel_style **out, struct problem *problem) {
    if (!succeeded(pel_context_create_style(context, (pel_preset)options->style, out),
                   "make a style", problem)) {
        return false;
    }
    const float largest_scale = LONGEST_STYLE_PIXELS / style_longest_length(*out);
    if (scale > largest_scale) {
        return FAIL(problem,
                    "--scale is at most %.0f for this style, whose lengths would pass the "
                    "limit of %d pixels",
                    floorf(largest_scale), LONGEST_STYLE_PIXELS);
    }
    return options->tint.a == NOT_GIVEN ||
           succeeded(pel_style_set_color(*out, PEL_STYLE_TINT, options->tint), "tint", problem);
}

static pel_status strengthen_tint(pel_style *style, pel_color wash) {
    pel_color tint = {0};
    pel_style_color(style, PEL_STYLE_TINT, &tint);
    const float alpha = wash.a + (tint.a * (1 - wash.a));
    const float share = wash.a / alpha;
    return pel_style_set_color(style, PEL_STYLE_TINT,
                               (pel_color){tint.r + ((wash.r - tint.r) * share),
                                           tint.g + ((wash.g - tint.g) * share),
                                           tint.b + ((wash.b - tint.b) * share), alpha});
}

/* Draws the pane again with a stronger tint for as long as its caption could not be read. */
static bool draw_captioned(pel_context *context, const struct picture *picture,
                           const pel_drawing *drawing, pel_style *style, struct caption *caption,
                           struct problem *problem) {
    const int most_tries = 6;
    const pel_pixels pixels = picture_pixels(picture);
    const float top = drawing->rect.y * drawing->scale;
    const float bottom = top + (drawing->rect.height * drawing->scale);
    uint8_t *rows = picture_row(picture, (int32_t)fmaxf(top - 1, 0));
    const size_t size =
        (size_t)(picture_row(picture, (int32_t)fminf(bottom + 2, (float)picture->height)) - rows);
    g_autofree uint8_t *before = g_memdup2(rows, size);
    for (int tries = 1;; tries++) {
        if (!succeeded(pel_glass(context, &pixels, drawing), "draw the glass", problem)) {
            return false;
        }
        const pel_color wash = caption_choose_ink(caption, picture);
        if (wash.a == 0 || tries == most_tries) {
            return caption_draw(caption, picture, problem);
        }
        if (!succeeded(strengthen_tint(style, wash), "tint", problem)) {
            return false;
        }
        memcpy(rows, before, size);
    }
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
    pel_style *style = NULL;
    if (!create_style(context, options, scale, &style, problem)) {
        return false;
    }
    const pel_drawing drawing = {
        .struct_size = sizeof drawing,
        .rect = {pane.x / scale, pane.y / scale, pane.width / scale, pane.height / scale},
        .radius = radius / scale,
        .scale = scale,
        .style = style,
    };
    if (!options->text) {
        return succeeded(pel_glass(context, &pixels, &drawing), "draw the glass", problem);
    }
    struct caption caption;
    return caption_fit(&caption, picture, options->text, pane, radius, problem) &&
           draw_captioned(context, picture, &drawing, style, &caption, problem);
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

static bool is_in_place(const struct options *options) {
    g_autofree char *input = input_identity(options->input);
    g_autofree char *output = output_identity(options->out);
    return input && g_strcmp0(input, output) == 0;
}

/* What the file holds that the result would not, or NULL. */
static const char *loss_in_place(const struct picture *picture, const struct picture_extras *extras,
                                 enum recording recording) {
    if (extras->more_frames) {
        return "all its frames but the first";
    }
    if (extras->attachments) {
        return "the video, gain map or further pictures that are stored in it";
    }
    if (extras->deep) {
        return "its depth of more than 8 bits";
    }
    /* This is not copied as EXIF data is, since it can hold thumbnails in many encodings. */
    if (extras->text) {
        return "its XMP data, IPTC data or comments";
    }
    return !picture->opaque && recording == RECORDING_JPEG ? "its transparency" : NULL;
}

/* Refuses to lose more than the user asked for, and gives the EXIF data to keep, if any. */
static bool prepare_to_replace(const struct picture *picture, const struct picture_extras *extras,
                               enum recording recording, GBytes **exif, struct problem *problem) {
    const char *loss = loss_in_place(picture, extras, recording);
    if (loss) {
        return FAIL(problem, "replacing it would lose %s; name another output", loss);
    }
    *exif = extras->exif ? exif_for_retouched(extras->exif, picture, problem) : NULL;
    return *exif || !extras->exif;
}

static bool retouch(effect *draw, const struct options *options, enum recording recording,
                    struct output *output, struct problem *problem) {
    const char *path = strcmp(options->input, "-") == 0 ? NULL : options->input;
    const char *name = path ? path : "standard input";
    struct picture picture;
    struct picture_extras extras;
    g_autoptr(GBytes) exif = NULL;
    bool done = (picture_load_with_extras(&picture, &extras, path, PEL_MAX_OUTPUT_SIDE, problem) &&
                 (!is_in_place(options) ||
                  prepare_to_replace(&picture, &extras, recording, &exif, problem)) &&
                 apply(draw, &picture, options, problem)) ||
                FAIL_WITHIN(problem, name);
    if (done && extras.bad_profile) {
        picture_warn_of_profile(name);
    }
    const pel_pixels pixels = picture_pixels(&picture);
    done = done && record_still(recording, &pixels, exif, output, problem);
    g_bytes_unref(extras.exif);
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
    if (!recording_for(options->out, RECORDING_PNG, recording, problem)) {
        return false;
    }
    /* Neither of these would leave an image file where there was one. */
    const bool spoils = *recording == RECORDING_RAW || output_is_stream(options->out);
    return !spoils || !is_in_place(options) ||
           FAIL(problem, "-o %.1000s would overwrite the input, %.1000s", options->out,
                options->input);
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
