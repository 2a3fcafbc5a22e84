/* Frosts a bar over stripes, whole and then in bands, and draws a round card. */
#include <string.h>

#include "must.h"

enum {
    SIDE = 96,
    BAND = 16
};

static uint32_t whole[SIDE][SIDE], banded[SIDE][SIDE];

static pel_pixels rows_of(void *first, int32_t count) {
    return (pel_pixels){sizeof(pel_pixels), first, SIDE, count, .format = PEL_FORMAT_XRGB8888};
}

int main(void) {
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            whole[y][x] = banded[y][x] = x % 2 ? 0xffffffff : 0xff000000;
        }
    }
    const pel_pixels screen = rows_of(whole, SIDE);
    const pel_drawing bar = {sizeof bar, .rect = {8, 24, 80, 48}, .radius = 12, .sigma = 6};
    MUST(pel_blur(NULL, &screen, &bar));
    HOLDS(near(whole[48][48], 128) && near(whole[24][8], 0) && near(whole[8][49], 255));

    pel_context *context = NULL;
    pel_box backdrop;
    MUST(pel_context_create(&(pel_context_options){sizeof(pel_context_options), .threads = 1},
                            &context));
    MUST(pel_bands_begin(context, PEL_NODE_BLUR, &bar, SIDE, SIDE, &backdrop));
    for (int y = 0; y < 2 * SIDE; y += BAND) {
        const pel_pixels band = rows_of(banded[y % SIDE], BAND);
        MUST((y < SIDE ? pel_bands_feed : pel_bands_draw)(context, &band, 0, y % SIDE));
    }
    HOLDS(memcmp(whole, banded, sizeof whole) == 0);

    uint8_t blue[] = {0, 0, 200};
    const pel_pixels image = {sizeof image, blue, 1, 1, .format = PEL_FORMAT_BGR888};
    const pel_drawing card = {sizeof card, .rect = {0, 0, 20, 20}, .radius = 10,
                              .fit = PEL_FIT_COVER};
    MUST(pel_draw_image(context, &screen, &image, &card));
    HOLDS(near(whole[10][10], 200) && near(whole[0][1], 255));
    pel_context_destroy(context);
    return 0;
}
