/* A blur, a rounded card and a glass bar, each drawn in place by one call. */
#include <pellucid/pellucid.h>

static uint32_t screen[480][640], thumbnail[90][160];

int main(void) {
    for (int i = 0; i < 480 * 640; i++) {
        screen[i / 640][i % 640] = i / 8 % 2 ? 0x204080 : 0x80c0e0; /* your picture here */
    }
    const pel_pixels photo = {sizeof photo, thumbnail, 160, 90, .format = PEL_FORMAT_XRGB8888};
    const uint32_t before[] = {screen[20][320], screen[200][320], screen[416][320]};

    pel_pixels frame = {sizeof frame, screen, 640, 480, .format = PEL_FORMAT_XRGB8888};
    const size_t size = sizeof(pel_drawing);
    pel_blur(NULL, &frame, &(pel_drawing){size, {0, 0, 640, 48}, .sigma = 16});
    pel_draw_image(NULL, &frame, &photo, &(pel_drawing){size, {160, 110, 320, 180}, .radius = 20});
    pel_glass(NULL, &frame, &(pel_drawing){size, {40, 380, 560, 72}, .radius = 36});

    return screen[20][320] == before[0] || screen[200][320] == before[1] ||
           screen[416][320] == before[2];
}
