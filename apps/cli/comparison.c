#include "comparison.h"

#include <math.h>
#include <stdlib.h>

/* Equal runs differ steadily by this much, through where their memory happens to lie. */
static const double least_difference = 0.02;

static int compare_ratios(const void *first, const void *second) {
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

static double quantile(const double *sorted, size_t count, double share) {
    const double place = share * (double)(count - 1);
    const double below = sorted[(size_t)floor(place)];
    const double above = sorted[(size_t)ceil(place)];
    return below + ((above - below) * (place - floor(place)));
}

struct comparison comparison_of(double *ratios, size_t count) {
    struct comparison result = {.rounds = count, .starved = count < FEWEST_ROUNDS};
    if (count > 0) {
        qsort(ratios, count, sizeof *ratios, compare_ratios);
        result.lower_quartile = quantile(ratios, count, 0.25);
        result.ratio = quantile(ratios, count, 0.5);
        result.upper_quartile = quantile(ratios, count, 0.75);
    }
    result.within_noise = result.starved || fabs(result.ratio - 1) < least_difference ||
                          (result.lower_quartile <= 1 && result.upper_quartile >= 1);
    return result;
}

void comparison_append(GString *text, const struct comparison *comparison) {
    if (comparison->starved) {
        g_string_append_printf(text,
                               "Starved: a ratio takes %d undisturbed rounds, and there were %zu. "
                               "Give more --frames.\n",
                               FEWEST_ROUNDS, comparison->rounds);
        return;
    }
    g_string_append_printf(text,
                           "The second run takes %.2fx the time of the first "
                           "(quartiles %.2f to %.2f, %zu rounds)%s.\n",
                           comparison->ratio, comparison->lower_quartile,
                           comparison->upper_quartile, comparison->rounds,
                           comparison->within_noise ? ": within noise" : "");
}

json_t *comparison_json(const struct comparison *comparison) {
    json_t *ratio = comparison->rounds ? json_real(comparison->ratio) : json_null();
    json_t *spread = comparison->rounds
                         ? json_pack("[ff]", comparison->lower_quartile, comparison->upper_quartile)
                         : json_null();
    return json_pack("{so so sI sb sb}", "ratio", ratio, "ratio_quartiles", spread, "rounds",
                     (json_int_t)comparison->rounds, "within_noise", comparison->within_noise,
                     "ratio_starved", comparison->starved);
}
