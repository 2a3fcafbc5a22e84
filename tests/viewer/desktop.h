/* An X server of the tests' own, with the program's window in its top left corner. */
#ifndef TESTS_VIEWER_DESKTOP_H
#define TESTS_VIEWER_DESKTOP_H

#include "../cli/images.h"

/* For cmocka: around the whole group, and after each test. */
int desktop_start(void **state);
int desktop_stop(void **state);
int window_abandon(void **state);

/* Standard error goes to errors.txt. */
void window_open(const char *arguments, const char *title);

/* Presses Q. The program must end with status 0. */
void window_close(void);

/* Runs xdotool, in whose arguments $W is the window. */
void xdo(const char *arguments);

/* 0xRRGGBB, as the X server has it now. */
uint32_t seen_at(uint32_t x, uint32_t y);

/* These wait for as long as a busy machine may need. */
void await_color(uint32_t x, uint32_t y, uint32_t color, int tolerance);
void await_change(uint32_t x, uint32_t y, uint32_t from);
void await_file(const char *path);

/* Until no thread of the program has run at all for half a second. */
void await_sleep(void);

#endif
