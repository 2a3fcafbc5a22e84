/* One colour through a stencil, drawn straight from its runs, so that clear pixels cost nothing. */
#include "cpu/paint.h"

enum {
    /* Fewer pixels than this are not worth a call of a kernel. */
    LEAST_FOR_KERNEL = 8
};

struct ink {
    const struct kernels *kernels;
    uint32_t color, faded; /* without and with the opacity */
    uint8_t opacity;
};

/* As pixel_over. No channel of a colour exceeds its alpha, so the sum needs no limit. */
static void blend_pixel(uint8_t *row, int32_t x, uint32_t color) {
    pixel_store(row, x, color + pixel_scale(pixel_load(row, x), 255 - (color >> 24)));
}

static void blend_solid(const struct ink *ink, uint8_t *row, int32_t count) {
    const struct rows dst = {row, 0};
    if (count < LEAST_FOR_KERNEL) {
        for (int32_t i = 0; i < count; i++) {
            if (ink->faded >= OPAQUE_ALPHA) {
                pixel_store(row, i, ink->faded);
            } else {
                blend_pixel(row, i, ink->faded);
            }
        }
    } else if (ink->faded >= OPAQUE_ALPHA) {
        ink->kernels->fill(dst, ink->faded, count, 1);
    } else {
        ink->kernels->over_color(dst, ink->faded, NO_MASK, count, 1);
    }
}

static void blend_levels(const struct ink *ink, uint8_t *row, const uint8_t *levels,
                         int32_t count) {
    if (count >= LEAST_FOR_KERNEL && ink->opacity == 255) {
        ink->kernels->over_color((struct rows){row, 0}, ink->color,
                                 (struct rows){(uint8_t *)levels, 0}, count, 1);
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        uint32_t weight = ink->opacity == 255 ? levels[i] : (levels[i] * ink->opacity + 127U) / 255;
        blend_pixel(row, i, pixel_scale(ink->color, weight));
    }
}

void pel_blend_stencil(struct worker *worker, const struct item *item, pel_box box,
                       struct rows dst) {
    const struct look *look = &item->look;
    const struct stencil *stencil = item->details->outline.stencil;
    const struct ink ink = {worker->kernels, look->color, pixel_scale(look->color, look->opacity),
                            look->opacity};
    box = shape_local(&look->shape, box);
    for (int32_t y = box.y0; y < box.y1; y++) {
        uint8_t *row = row_at(dst, y - box.y0);
        struct run run = run_seek(stencil_row(stencil, y), box.x0);
        for (; !run_is_past(run) && run.from < box.x1; run = run_after(run)) {
            int32_t from = max_int(run.from, box.x0);
            int32_t start = clamp_int(run.start, box.x0, box.x1);
            int32_t end = min_int(run.end, box.x1);
            if (run.solid) {
                blend_solid(&ink, row + (ptrdiff_t)(from - box.x0) * 4, start - from);
            }
            if (start < end) {
                blend_levels(&ink, row + (ptrdiff_t)(start - box.x0) * 4,
                             run.levels + (start - run.start), end - start);
            }
        }
    }
}
