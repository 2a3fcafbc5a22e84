/* A blur, a rounded card and a glass bar, each drawn in place by one call. */
#include <pellucid/pellucid.h>

static uint32_t screen[480][640], thumbnail[90][160];

int main(void) {
    for (int i = 0; i < 480 * 640; i++) {
        screen[i / 640][i % 640] = i / 8 % 2 ? 0x204080 : 0x80c0e0; /* your picture here */
    }
    const pel_pixels photo =
        PEL_PIXELS(.data = thumbnail, .width = 160, .height = 90, .format = PEL_FORMAT_XRGB8888);
    const uint32_t before[] = {screen[20][320], screen[200][320], screen[416][320]};

    pel_pixels frame =
        PEL_PIXELS(.data = screen, .width = 640, .height = 480, .format = PEL_FORMAT_XRGB8888);
    const pel_drawing bar = PEL_DRAWING(.rect = {0, 0, 640, 48}, .sigma = 16);
    const pel_drawing card = PEL_DRAWING(.rect = {160, 110, 320, 180}, .radius = 20);
    const pel_drawing pane = PEL_DRAWING(.rect = {40, 380, 560, 72}, .radius = 36);
    pel_blur(NULL, &frame, &bar);
    pel_draw_image(NULL, &frame, &photo, &card);
    pel_glass(NULL, &frame, &pane);

    return screen[20][320] == before[0] || screen[200][320] == before[1] ||
           screen[416][320] == before[2];
}
