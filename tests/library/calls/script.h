/* Bytes, read as the arguments of calls. Most are ordinary values, and a few the worst there are.
 */
#ifndef TESTS_CALLS_SCRIPT_H
#define TESTS_CALLS_SCRIPT_H

#include "../support/surface.h"

enum {
    SIDE = 64 /* of an ordinary screen, in logical units */
};

/* Past its end it reads zeros. Read one value a statement: C leaves the order within an expression
 * open, and a script must mean the same under every compiler. */
struct script {
    const uint8_t *bytes;
    size_t left;
};

/* These keep to their range, whose ends are included. */
int read_int(struct script *script, int least, int greatest);
bool read_one_in(struct script *script, int count);
struct layout read_layout(struct script *script);
struct surface *read_screen(struct script *script);
struct surface *read_image(struct script *script, pel_box opaque); /* which may be video */

/* These may not. */
int read_enumerator(struct script *script, int least, int greatest);
float read_number(struct script *script, float least, float greatest);
pel_point read_point(struct script *script, float least, float greatest);
pel_rect read_rect(struct script *script);
pel_box read_box(struct script *script);
pel_color read_color(struct script *script);

/* Usually 0, which asks for an option's default. */
float read_option(struct script *script, float least, float greatest);

/* Usually a little after `now_ns`. */
int64_t read_time(struct script *script, int64_t now_ns);

#define READ_ITEM(script, array) (array)[read_int(script, 0, (int)COUNT_OF(array) - 1)]

#endif
