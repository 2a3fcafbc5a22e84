#include "caption.h"

#include <math.h>

/* Words are measured at this size, and then scaled. */
#define FONT "Inter,sans-serif Semi-Bold 64"

enum {
    SMALLEST_FONT = 4
};

/* WCAG asks for 4.5. The rest is for what a JPEG loses. */
static const float least_contrast = 4.6F;

/* The part of the pane that is in the picture and clear of the rim and the corners. */
static pel_rect room_in(const struct picture *picture, pel_rect pane, float radius) {
    const float left = fmaxf(pane.x, 0);
    const float top = fmaxf(pane.y, 0);
    const float width = fminf(pane.x + pane.width, (float)picture->width) - left;
    const float height = fminf(pane.y + pane.height, (float)picture->height) - top;
    const float side = fminf(width, height);
    const float margin = side * 0.16F;
    const float indent = fmaxf(margin, fminf(radius, side / 2) * 0.5F);
    return (pel_rect){left + indent, top + margin, width - (2 * indent), height - (2 * margin)};
}

/* Lines break differently at each size, so the text is tried at the very size that it would have.
 */
static bool fits(const struct text *text, pel_rect room, float scale, float longest_word) {
    return longest_word * scale <= room.width && text_fits(text, room, scale);
}

/* The largest at which no word is broken, up to a size that leaves one line some air.
 * 0 if it would be too small to read. */
static float fit_scale(const struct text *text, pel_rect room) {
    const int halvings = 10;
    const float size = (float)font_size(FONT);
    g_autofree char *column = g_strdelimit(g_strdup(text->string), " ", '\n');
    const struct text words = {.string = column, .font = FONT};
    /* A longer run is a script without spaces, or may as well be broken. */
    const float longest_word =
        fminf(text_measure(&words, (pel_point){INFINITY, INFINITY}).x + 1, size * 12);
    float high = fminf(fminf(room.height * 0.52F, room.width * 0.28F), LARGEST_FONT) / size;
    float low = SMALLEST_FONT / size;
    if (high < low || !fits(text, room, low, longest_word)) {
        return 0;
    }
    for (int i = 0; i < halvings; i++) {
        const float middle = (low + high) / 2;
        *(fits(text, room, middle, longest_word) ? &low : &high) = middle;
    }
    return low;
}

bool caption_fit(struct caption *caption, const struct picture *picture, const char *string,
                 pel_rect pane, float radius, struct problem *problem) {
    *caption = (struct caption){
        .text = {string, FONT, .align = TEXT_MIDDLE, .vertical_align = TEXT_MIDDLE},
        .room = room_in(picture, pane, radius),
    };
    caption->scale = fit_scale(&caption->text, caption->room);
    return caption->scale > 0 || FAIL(problem, "the pane is too small for the text");
}

/* Of an sRGB value from 0 to 1. */
static float light_of(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static float luminance_of(float red, float green, float blue) {
    return (0.2126F * red) + (0.7152F * green) + (0.0722F * blue);
}

/* The darkest colour under the text, and the lightest. What is transparent counts as white, as it
 * will be in a JPEG. */
static void find_extremes(const struct caption *caption, const struct picture *picture,
                          pel_color extremes[2]) {
    const pel_rect room = caption->room;
    const pel_point size = text_measure(
        &caption->text, (pel_point){room.width / caption->scale, room.height / caption->scale});
    const float spare = (float)font_size(FONT) / 4;
    const float indent = fmaxf(room.width - ((size.x + spare) * caption->scale), 0) / 2;
    const float margin = fmaxf(room.height - ((size.y + spare) * caption->scale), 0) / 2;
    float lights[UINT8_MAX + 1];
    for (int level = 0; level <= UINT8_MAX; level++) {
        lights[level] = light_of((float)level / UINT8_MAX);
    }
    float least = INFINITY;
    float most = -INFINITY;
    for (int32_t y = (int32_t)(room.y + margin); (float)y < room.y + room.height - margin; y++) {
        for (int32_t x = (int32_t)(room.x + indent); (float)x < room.x + room.width - indent; x++) {
            const uint8_t *pixel = picture_row(picture, y) + ((ptrdiff_t)x * PICTURE_PIXEL_BYTES);
            int levels[3];
            for (int i = 0; i < 3; i++) {
                levels[i] = MIN(pixel[2 - i] + UINT8_MAX - pixel[3], UINT8_MAX);
            }
            const float light =
                luminance_of(lights[levels[0]], lights[levels[1]], lights[levels[2]]);
            const pel_color color = {(float)levels[0] / UINT8_MAX, (float)levels[1] / UINT8_MAX,
                                     (float)levels[2] / UINT8_MAX, 1};
            extremes[0] = light < least ? color : extremes[0];
            extremes[1] = light > most ? color : extremes[1];
            least = fminf(least, light);
            most = fmaxf(most, light);
        }
    }
}

/* How much black a colour needs over it to carry white ink, or how much white for black ink. */
static float wash_needed(pel_color color, bool white_ink) {
    const int steps = 64;
    const float wash = white_ink ? 0 : 1;
    for (int step = 0; step < steps; step++) {
        const float share = (float)step / (float)steps;
        const float light = 0.05F + luminance_of(light_of(color.r + ((wash - color.r) * share)),
                                                 light_of(color.g + ((wash - color.g) * share)),
                                                 light_of(color.b + ((wash - color.b) * share)));
        if ((white_ink ? 1.05F / light : light / 0.05F) >= least_contrast) {
            return share;
        }
    }
    return 1;
}

pel_color caption_choose_ink(struct caption *caption, const struct picture *picture) {
    pel_color extremes[2] = {{1, 1, 1, 1}, {1, 1, 1, 1}};
    find_extremes(caption, picture, extremes);
    const float for_black = wash_needed(extremes[0], false);
    const float for_white = wash_needed(extremes[1], true);
    const float ink = for_white < for_black ? 1 : 0;
    caption->text.color = (pel_color){ink, ink, ink, 1};
    return (pel_color){1 - ink, 1 - ink, 1 - ink, fminf(for_white, for_black)};
}

bool caption_draw(const struct caption *caption, const struct picture *picture,
                  struct problem *problem) {
    gunichar missing = 0;
    const bool painted =
        text_paint(picture, &caption->text, caption->room, caption->scale, true, &missing, problem);
    if (missing) {
        text_blame_character(missing, problem);
    }
    return (painted && !missing) || FAIL_WITHIN(problem, "--text");
}
