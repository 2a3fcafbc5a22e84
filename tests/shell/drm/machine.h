/* The virtual machine, from within: its screens as the emulator shows them, its consoles and
 * connectors, and input devices made with uinput. */
#ifndef TESTS_DRM_MACHINE_H
#define TESTS_DRM_MACHINE_H

#include "../shot.h"

/* The emulator's ids for them, which are also their drivers' names. */
#define VIRTIO "virtio"
#define CIRRUS "cirrus"

enum {
    TOUCH_RANGE = 1000
};

/* A cmocka group setup. */
int machine_start(void **state);

/* Chooses the display that the rest are about, and that a shell will use. */
void machine_use(const char *display);
const struct shot *screen(void);
/* Leaves a PNG of the screen for people to look at. */
void screen_keep(const char *name);
/* Whether the kernel scans out a buffer with this DRM code, such as "RG16". */
bool screen_format_is(const char *code);
void screen_plug(bool plugged);

void console_clear(void);
int console_in_use(void);
void console_switch(int number);

/* In thousandths of the glass, however the picture is turned. */
void finger_tap(int x, int y);
void finger_swipe(int x, int y, int to_x, int to_y);
/* Presses these keys of the kernel's together, and lets go. The list ends with 0. */
void keys_press(const int *codes);
#define PRESS(...) keys_press((const int[]){__VA_ARGS__, 0})
/* In 120ths of a notch. */
void wheel_turn(int amount);

#endif
