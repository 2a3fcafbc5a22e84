#include "caption.h"

#include "common/text.h"

#include <math.h>

/* Words are measured at this size, and then scaled. */
#define FONT "Inter,sans-serif Semi-Bold 64"

enum {
    SMALLEST_FONT = 4
};

static const pel_color light_ink = {1, 1, 1, 1};
static const pel_color dark_ink = {0.07F, 0.07F, 0.09F, 0.92F};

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

/* What is transparent counts as white, as it will be in a JPEG. */
static bool is_light(const struct picture *picture, pel_rect room) {
    const int steps = 16;
    const float threshold = 135;
    float sum = 0;
    for (int i = 0; i < steps * steps; i++) {
        const int32_t x = (int32_t)(room.x + (room.width * (float)(i % steps) / (float)steps));
        const int32_t y = (int32_t)(room.y + (room.height * (float)i / (float)(steps * steps)));
        const uint8_t *pixel = picture_row(picture, y) + (x * PICTURE_PIXEL_BYTES);
        sum += (0.0722F * pixel[0]) + (0.7152F * pixel[1]) + (0.2126F * pixel[2]) +
               (float)(UINT8_MAX - pixel[3]);
    }
    return sum > threshold * (float)(steps * steps);
}

bool caption_draw(const struct picture *picture, const char *string, pel_rect pane, float radius,
                  struct problem *problem) {
    const pel_rect room = room_in(picture, pane, radius);
    struct text text = {
        .string = string,
        .font = FONT,
        .align = TEXT_MIDDLE,
        .vertical_align = TEXT_MIDDLE,
    };
    const float scale = fit_scale(&text, room);
    if (scale == 0) {
        return FAIL(problem, "the pane is too small for the text");
    }
    text.color = is_light(picture, room) ? dark_ink : light_ink;
    gunichar missing = 0;
    const bool painted = text_paint(picture, &text, room, scale, true, &missing, problem);
    if (missing) {
        text_blame_character(missing, problem);
    }
    return (painted && !missing) || FAIL_WITHIN(problem, "--text");
}
