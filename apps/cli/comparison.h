/* The ratio of two runs' times, from rounds in which both drew the same frames. */
#ifndef CLI_COMPARISON_H
#define CLI_COMPARISON_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

enum {
    FEWEST_ROUNDS = 8
};

struct comparison {
    double ratio; /* the median; like the quartiles, 0 without rounds */
    double lower_quartile, upper_quartile;
    size_t rounds;
    bool starved;      /* too few rounds to judge by */
    bool within_noise; /* no difference was shown */
};

/* Sorts the ratios, of which there is one for each round. */
struct comparison comparison_of(double *ratios, size_t count);

void comparison_append(GString *text, const struct comparison *comparison);
json_t *comparison_json(const struct comparison *comparison);

#endif
