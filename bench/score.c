/* Turns a race's times into rows and claims. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "race.h"

enum {
    MIN_SAMPLES = 5
};

static const char *const figure_keys[FIGURE_COUNT] = {
    [FIGURE_MEMORY] = "memory_bytes",    [FIGURE_LAYERS] = "layer_bytes",
    [FIGURE_TEXTURES] = "texture_bytes", [FIGURE_BLURRED] = "blurred_px",
    [FIGURE_DAMAGE] = "damage_px",       [FIGURE_ALLOCATIONS] = "allocations",
    [FIGURE_FAULTS] = "page_faults"};

static int compare(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Of an entrant's times, or of their ratios to another's round by round. With too few samples it
 * has no median. */
static json_t *spread_of(const struct race *race, const struct entrant *over,
                         const struct entrant *under, double factor) {
    double values[MAX_ROUNDS];
    int count = 0;
    for (int round = 0; round < race->rounds; round++) {
        double value = factor * over->times[round] / (under ? under->times[round] : 1);
        if (isfinite(value)) {
            values[count++] = value;
        }
    }
    if (count < MIN_SAMPLES) {
        return json_pack("{si}", "samples", count);
    }
    qsort(values, count, sizeof values[0], compare);
    return json_pack("{si sf sf sf sf}", "samples", count, "least", values[0], "low",
                     values[count / 4], "median", values[count / 2], "high", values[count * 3 / 4]);
}

static json_t *score_row(const struct race *race, int index) {
    const struct entrant *entrant = &race->entrants[index];
    json_t *row = json_pack("{ss sb sf so}", "name", entrant->name, "right", !entrant->wrong,
                            "work", entrant->work, "ms", spread_of(race, entrant, NULL, 1));
    if (entrant->psnr > 0) {
        json_object_set_new(row, "psnr", json_real(fmin(entrant->psnr, 99)));
        json_object_set_new(row, "least_psnr", json_real(entrant->least_psnr));
    }
    if (index > 0) {
        const struct entrant *rival = &race->entrants[race->workload->ladder ? index - 1 : 0];
        json_object_set_new(row, "ratio", spread_of(race, entrant, rival, 1));
    }
    for (int figure = FIGURE_TIME + 1; figure < FIGURE_COUNT; figure++) {
        if (entrant->figures[figure] > 0) {
            json_object_set_new(row, figure_keys[figure], json_real(entrant->figures[figure]));
        }
    }
    return row;
}

static const struct entrant *named(const struct race *race, const char *name) {
    for (int i = 0; name && i < race->count; i++) {
        if (strcmp(race->entrants[i].name, name) == 0) {
            return &race->entrants[i];
        }
    }
    must(name ? PEL_ERROR_ARGUMENT : PEL_OK, name);
    return race->entrants;
}

/* The limit of a row's own settings, or NULL. */
static const struct entrant *limit_of(const struct race *race, const struct entrant *row) {
    for (int i = 0; i < race->count; i++) {
        const struct entrant *other = &race->entrants[i];
        if (other->engine == race->workload->family->limit &&
            other->run.settings == row->run.settings) {
            return other;
        }
    }
    return NULL;
}

static json_t *value_of(const struct race *race, const struct claim *claim) {
    const struct entrant *row = named(race, claim->row), *against = named(race, claim->against);
    if (row->wrong || against->wrong) {
        return json_object();
    }
    if (claim->sense == AMOUNT) {
        /* For each unit of work, it is what the row adds to the other. */
        double amount = row->figures[claim->figure];
        if (claim->per_work) {
            amount = (amount - against->figures[claim->figure]) / (row->work - against->work);
        }
        return json_pack("{sf}", "median", amount / (claim->unit > 0 ? claim->unit : 1));
    }
    const struct entrant *over = claim->sense == FASTER ? against : row;
    const struct entrant *under = claim->sense == FASTER ? row : against;
    double factor = claim->per_work ? under->work / over->work : 1;
    if (claim->figure == FIGURE_TIME) {
        return spread_of(race, over, under, factor);
    }
    double ratio = factor * over->figures[claim->figure] / under->figures[claim->figure];
    return isfinite(ratio) ? json_pack("{sf}", "median", ratio) : json_object();
}

static void judge(json_t *line, const struct claim *claim, const char *isa) {
    if (!claim->bounded || (strcmp(isa, "avx512") != 0 && strcmp(isa, "avx2") != 0)) {
        return;
    }
    const json_t *median = json_object_get(json_object_get(line, "value"), "median");
    json_object_set_new(line, claim->sense == FASTER ? "at_least" : "at_most",
                        json_real(claim->bound));
    if (median) {
        double value = json_number_value(median);
        bool met = claim->sense == FASTER ? value >= claim->bound : value <= claim->bound;
        json_object_set_new(line, "met", json_boolean(met));
    }
}

static json_t *score_claim(const struct race *race, const struct claim *claim) {
    json_t *line = json_pack("{ss sb so}", "label", claim->label, "speed", claim->sense == FASTER,
                             "value", value_of(race, claim));
    judge(line, claim, race->isa);
    if (claim->figure == FIGURE_TIME) {
        const struct entrant *row = named(race, claim->row), *limit = limit_of(race, row);
        json_object_set_new(line, "ms", spread_of(race, row, NULL, 1));
        if (limit) {
            json_object_set_new(line, "over_limit", spread_of(race, row, limit, 1));
        }
    }
    return line;
}

json_t *race_score(const struct race *race) {
    const struct workload *workload = race->workload;
    json_t *rows = json_array(), *claims = json_array();
    bool right = true;
    for (int i = 0; i < race->count; i++) {
        json_array_append_new(rows, score_row(race, i));
        right = right && !race->entrants[i].wrong;
    }
    for (int i = 0; i < MAX_CLAIMS && workload->claims[i].label; i++) {
        json_array_append_new(claims, score_claim(race, &workload->claims[i]));
    }
    return json_pack("{sb sb sb si so so}", "right", right, "net", workload->net, "ladder",
                     workload->ladder, "rounds", race->rounds, "rows", rows, "claims", claims);
}
