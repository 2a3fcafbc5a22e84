/* Numbers and colours as people type them, in files and on the command line. */
#ifndef APPS_LITERALS_H
#define APPS_LITERALS_H

#include <pellucid/base.h>

/* A decimal, which may end in "px" and have spaces around it. Returns false for anything else. */
bool number_parse(const char *text, double *out);

#define COLOR_FORMS "a colour (#rgb, #rgba, #rrggbb, #rrggbbaa, rgb() or a CSS name)"

/* Returns false unless the text has one of those forms. */
bool color_parse(const char *text, pel_color *out);

/* The same for the digits that follow a #. */
bool color_parse_hex(const char *digits, pel_color *out);

#endif
