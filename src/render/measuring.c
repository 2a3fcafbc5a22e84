#include "render/measuring.h"

#include "base/argument.h"
#include "fill/convert.h"
#include "render/context.h"

enum {
    /* Pixels that are converted at once, on the stack. */
    MEASURED_PIXELS = 32 * MEAN_STEP
};

pel_box pel_measuring_begin(pel_context *context, pel_box bounds) {
    struct measuring *measuring = &context->measuring;
    struct look *look = NULL;
    if (!box_empty(bounds)) {
        look = context_is_planned(context) ? pel_context_look(context) : &context->lean->look;
    }
    if (!look || look->paint != PAINT_PANE || !(look->material.adapts || context->wants_ink)) {
        *measuring = (struct measuring){0};
        return BOX_NONE;
    }
    measuring->pane = look;
    measuring->sum = (struct pixel_sum){{0}, 0};
    /* The first time after a call with none is a fresh start too. */
    measuring->adaptation.known &= context->time_ns != 0 && measuring->adaptation.now != 0;
    pel_adaptation_advance(&measuring->adaptation, context->time_ns);
    return look->bounds;
}

void pel_measuring_feed(pel_context *context, const struct ground *strip, struct span rows) {
    struct measuring *measuring = &context->measuring;
    uint32_t pixels[MEASURED_PIXELS];
    for (uint32_t i = 0; measuring->pane && i < MEAN_ROWS; i++) {
        const pel_box box = measuring->pane->bounds;
        const int32_t y = mean_row(box, i);
        for (int32_t x = box.x0; x < box.x1 && y >= rows.start && y < rows.end;
             x += MEASURED_PIXELS) {
            const int32_t count = min_int(box.x1 - x, MEASURED_PIXELS);
            pel_load(context_kernels(context), (struct rows){(uint8_t *)pixels, 0}, &strip->buffer,
                     box_move((pel_box){0, 0, count, 1}, x - strip->x, y - strip->y));
            pixel_sum_add(&measuring->sum, (const uint8_t *)pixels, count, MEAN_STEP);
        }
    }
}

void pel_measuring_end(pel_context *context) {
    struct measuring *measuring = &context->measuring;
    if (measuring->pane) {
        struct material *material = &measuring->pane->material;
        pel_adaptation_observe(&measuring->adaptation, material, pixel_sum_mean(&measuring->sum));
        pel_adaptation_apply(&measuring->adaptation, material);
    }
}

static bool is_measured(const pel_context *context) {
    return context->has_backdrop && context->measuring.pane;
}

pel_status pel_context_ink(const pel_context *context, pel_color *out) {
    if (!context || !out) {
        return REFUSE_EITHER_NULL(context, out);
    }
    if (!is_measured(context)) {
        return PEL_ERROR_UNAVAILABLE;
    }
    const float level = (float)(pel_adaptation_ink(&context->measuring.adaptation) & 0xff) / 255;
    *out = (pel_color){level, level, level, 1};
    return PEL_OK;
}

bool pel_context_fading(const pel_context *context) {
    return context && is_measured(context) && adaptation_is_fading(&context->measuring.adaptation);
}
