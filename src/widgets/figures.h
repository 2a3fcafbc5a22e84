/* The numbers in a widget's options: their defaults and ranges, as a table. */
#ifndef PEL_WIDGETS_FIGURES_H
#define PEL_WIDGETS_FIGURES_H

#include <pellucid/base.h>

#define LEAST_FIGURE 1e-6F
#define GREATEST_FIGURE 1e6F
#define LONGEST_MS 60000.0F

struct figure {
    size_t offset; /* of a float */
    float usual, least, greatest;
};

/* Replaces each 0 with its default, and each negative value with 0 where that is the least. */
pel_status pel_figures_settle(void *options, const struct figure *figures, size_t count);

#endif
