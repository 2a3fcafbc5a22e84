#include "look/adaptation.h"

#include "kernels/pixel.h"

enum {
    /* Glass is dark over a backdrop that is darker than this grey, give or take the margin. */
    DARK_BACKDROP = 120,
    BACKDROP_MARGIN = 14,
    /* Black and white have the same contrast with this grey. */
    DARK_PANE = 118,
    PANE_MARGIN = 10,
    FADE_STEPS = 256
};

/* The square of a level stands in for its light. */
static bool is_darker(uint32_t color, int32_t grey) {
    const int32_t blue = pixel_channel(color, 0);
    const int32_t green = pixel_channel(color, 1);
    const int32_t red = pixel_channel(color, 2);
    return blue * blue * LUMA_BLUE + green * green * LUMA_GREEN + red * red * LUMA_RED <
           grey * grey * 32768;
}

static void advance_fade(struct fade *fade, int32_t elapsed) {
    fade->elapsed = clamp_int(fade->elapsed + (fade->forward ? elapsed : -elapsed), 0, FADE_NS);
}

/* From 0 to FADE_STEPS, and eased at both ends. */
static int32_t fade_weight(struct fade fade) {
    const int32_t step = fade.elapsed / (FADE_NS / FADE_STEPS);
    return step * step * (3 * FADE_STEPS - 2 * step) / (FADE_STEPS * FADE_STEPS);
}

void pel_adaptation_advance(struct adaptation *adaptation, int64_t now) {
    const uint64_t since = (uint64_t)now - (uint64_t)adaptation->now;
    const int32_t elapsed = since < FADE_NS ? (int32_t)since : FADE_NS;
    advance_fade(&adaptation->darkness, elapsed);
    advance_fade(&adaptation->ink, elapsed);
    adaptation->now = now;
}

/* A margin favours the choice that stands. */
static void choose_way(struct fade *fade, uint32_t color, int32_t grey, int32_t margin) {
    fade->forward = is_darker(color, grey + (fade->forward ? margin : -margin));
}

void pel_adaptation_observe(struct adaptation *adaptation, const struct material *material,
                            uint32_t mean) {
    const uint32_t behind = pixel_over(mean, material->ground);
    const struct tone *tone = &material->tone;
    bool reluctant = adaptation->known;
    if (material->adapts) {
        const bool was_dark = adaptation->darkness.forward;
        choose_way(&adaptation->darkness, behind, DARK_BACKDROP, reluctant ? BACKDROP_MARGIN : 0);
        tone = &material->tones[adaptation->darkness.forward];
        /* The ink turns with its glass. */
        reluctant = reluctant && adaptation->darkness.forward == was_dark;
    }
    choose_way(&adaptation->ink, pel_toned_color(behind, tone), DARK_PANE,
               reluctant ? PANE_MARGIN : 0);
    if (!adaptation->known) {
        advance_fade(&adaptation->darkness, FADE_NS);
        advance_fade(&adaptation->ink, FADE_NS);
        adaptation->known = true;
    }
}

static int16_t factor_between(int16_t light, int16_t dark, int32_t weight) {
    return (int16_t)(light + (dark - light) * weight / FADE_STEPS);
}

void pel_adaptation_apply(const struct adaptation *adaptation, struct material *material) {
    if (!material->adapts || !adaptation->known) {
        return;
    }
    const int32_t weight = fade_weight(adaptation->darkness);
    const struct tone *light = &material->tones[0];
    const struct tone *dark = &material->tones[1];
    struct tone *tone = &material->tone;
    tone->keep = factor_between(light->keep, dark->keep, weight);
    tone->gain = factor_between(light->gain, dark->gain, weight);
    for (int channel = 0; channel < 4; channel++) {
        tone->add[channel] = factor_between(light->add[channel], dark->add[channel], weight);
    }
}

float pel_adaptation_darkness(const struct adaptation *adaptation) {
    return (float)fade_weight(adaptation->darkness) / FADE_STEPS;
}

/* On its way, the ink passes through the grey of its glass and cannot be seen. So it takes only the
 * middle half of the fade. */
uint32_t pel_adaptation_ink(const struct adaptation *adaptation) {
    const struct fade middle = {clamp_int(2 * adaptation->ink.elapsed - FADE_NS / 2, 0, FADE_NS),
                                true};
    return BLACK_INK | (uint32_t)(fade_weight(middle) * 255 / FADE_STEPS) * 0x010101;
}

uint32_t pel_ink_on(uint32_t color) {
    return is_darker(color, DARK_PANE) ? WHITE_INK : BLACK_INK;
}
