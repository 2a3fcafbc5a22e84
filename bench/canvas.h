/* Pictures for the benchmarks: bytes to draw, and floats to judge them by. */
#ifndef BENCH_CANVAS_H
#define BENCH_CANVAS_H

#include "model.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A benchmark that cannot run ends the program. */
#define MUST(call) must((call), #call)
void must(pel_status status, const char *call);
void *must_allocate(size_t size); /* zeroed, and aligned to a cache line */

/* XRGB8888 or RGB565, with rows aligned to a cache line as a display's are. */
pel_pixels canvas_create(int width, int height, pel_format format);

static inline uint8_t *canvas_row(const pel_pixels *canvas, int y) {
    return (uint8_t *)canvas->data + y * canvas->stride;
}

/* A box of XRGB8888, to the same place. */
void canvas_copy(const pel_pixels *to, const pel_pixels *from, pel_box box);

/* Opaque XRGB8888 with a photograph's spectrum, under `text_share` of rows set in small print. */
pel_pixels canvas_create_content(int width, int height, uint32_t seed, float text_share);

struct model ideal_from_canvas(const pel_pixels *canvas);

/* In dB, with all the error laid on `area` pixels. `turned` says that the canvas is the ideal
 * turned 90 degrees counter-clockwise. */
double canvas_psnr(const pel_pixels *canvas, const struct model *ideal, double area, bool turned);

#endif
