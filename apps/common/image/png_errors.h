/* libpng's handlers, for a session whose error pointer is a struct problem. */
#ifndef APPS_PNG_ERRORS_H
#define APPS_PNG_ERRORS_H

#include "common/problem.h"

#include <png.h>

static inline void on_png_error(png_structp png, png_const_charp message) {
    problem_set(png_get_error_ptr(png), "bad PNG: %s", message);
    png_longjmp(png, 1);
}

static inline void on_png_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

#endif
