/* Names as people type them, in scene files and on the command line. */
#ifndef APPS_NAMES_H
#define APPS_NAMES_H

#include "problem.h"

/* An entry of a table that ends with a NULL text. */
struct name {
    const char *text;
    uint32_t value;
};

extern const struct name format_names[];
extern const struct name transform_names[];
extern const struct name filter_names[];
extern const struct name preset_names[];
extern const struct name sampling_names[]; /* "full" is PEL_SAMPLING_FIXED, at a fraction of 1 */

/* Ignores letter case, separators between words, and British spelling. */
bool name_matches(const char *known, const char *word);

/* The problem lists the choices. */
bool name_parse(const struct name *table, const char *word, uint32_t *out, struct problem *problem);

/* NULL if the table lacks the value. */
const char *name_of(const struct name *table, uint32_t value);

/* Finds the likeliest meaning of a mistyped word: set `word`, then offer each known name. */
struct suggestion {
    const char *word;
    const char *nearest; /* NULL while no name is near */
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *known);

#endif
