/* Screenshots, taken by grim. Colours are 0xRRGGBB. */
#ifndef TESTS_SHOT_H
#define TESTS_SHOT_H

#include "session.h"

struct shot {
    int width, height;
    uint8_t *bytes;
};

/* Valid until the next is taken. */
const struct shot *shoot(void);
const struct shot *shoot_with_cursor(void);
/* From a PPM file. */
const struct shot *shot_load(const char *path);

uint32_t shot_pixel(const struct shot *shot, int x, int y);

/* These two allow for RGB565's rounding and dither. */
bool shot_has(const struct shot *shot, int x, int y, uint32_t color);
size_t shot_count(const struct shot *shot, uint32_t color);

/* One that stays valid, for comparing with later ones. */
const struct shot *shoot_and_keep(void);
/* Takes another, and compares the two within `rect`. */
bool differs_from(const struct shot *kept, pel_rect rect);

#endif
