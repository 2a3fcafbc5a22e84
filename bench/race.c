#define _POSIX_C_SOURCE 200809L

#include "race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MAX_ENTRANTS = 2 * MAX_ISAS + MAX_ENGINES,
    MAX_ROUNDS = 400,
    MIN_ROUNDS = 9,
    MIN_SAMPLES = 5,
    ATTEMPTS = 4, /* at a frame, before its turn counts as starved */
    CHECKED_FRAME = 3
};

/* A frame in which the thread ran for less of the time than this was starved. */
static const double least_share_of_cpu = 0.95;
/* Five and six bits, dithered, allow little more than this. */
static const double least_psnr_in_565 = 35;

struct entrant {
    char name[40];
    const struct engine *engine;
    struct run run;
    double psnr;
    bool wrong;
    double times[MAX_ROUNDS]; /* ms a frame in each round, or NaN if starved */
};

struct field {
    pel_pixels sources[MAX_SOURCES];
    struct entrant entrants[MAX_ENTRANTS]; /* Pellucid first, once for each ISA */
    int count, rounds;
};

struct summary {
    int samples;
    double least, lower_quartile, median, upper_quartile;
};

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void enter(struct field *field, const struct engine *engine, const char *name,
                  const struct settings *settings, const char *isa) {
    struct entrant *entrant = &field->entrants[field->count++];
    int sides[2] = {settings->width, settings->height};
    snprintf(entrant->name, sizeof entrant->name, "%s %s", name, isa ? isa : "");
    entrant->engine = engine;
    entrant->run =
        (struct run){.settings = settings,
                     .sources = field->sources,
                     .isa = isa,
                     .target = canvas_create(sides[settings->turned], sides[!settings->turned],
                                             settings->format),
                     .state = engine->state_size ? must_allocate(engine->state_size) : NULL};
    if (engine->start) {
        engine->start(&entrant->run);
    }
}

/* The checked frame follows others, so that a stale cache would show. */
static void check_pictures(struct field *field, const struct family *family,
                           const struct settings *settings) {
    struct ideal ideal = family->ideal(settings, field->sources, CHECKED_FRAME);
    for (int i = 0; i < field->count; i++) {
        struct entrant *entrant = &field->entrants[i];
        double least = entrant->engine->least_psnr;
        if (entrant->run.settings != settings || least == 0) {
            continue;
        }
        for (int frame = 0; frame <= CHECKED_FRAME; frame++) {
            entrant->engine->draw(&entrant->run, frame);
        }
        least = settings->format == PEL_FORMAT_RGB565 ? fmin(least, least_psnr_in_565) : least;
        entrant->psnr = canvas_psnr(&entrant->run.target, &ideal, settings->turned);
        entrant->wrong = entrant->psnr < least;
    }
    free(ideal.levels);
}

/* In ms, or NaN if the thread was starved. */
static double time_frame(struct entrant *entrant, int frame) {
    double busy = -seconds_on(CLOCK_THREAD_CPUTIME_ID);
    double elapsed = -seconds_on(CLOCK_MONOTONIC);
    entrant->engine->draw(&entrant->run, frame);
    elapsed += seconds_on(CLOCK_MONOTONIC);
    busy += seconds_on(CLOCK_THREAD_CPUTIME_ID);
    return busy < least_share_of_cpu * elapsed ? NAN : 1000 * elapsed;
}

/* The mean of one cycle. After another engine or process has had the processor's caches, the
 * frame before is drawn untimed to take them back. */
static double take_turn(struct entrant *entrant) {
    double total = 0;
    for (int frame = 0; frame < CYCLE_FRAMES && !isnan(total); frame++) {
        double time = NAN;
        for (int attempt = 0; attempt < ATTEMPTS && isnan(time); attempt++) {
            if (frame == 0 || attempt > 0) {
                entrant->engine->draw(&entrant->run, (frame + CYCLE_FRAMES - 1) % CYCLE_FRAMES);
            }
            time = time_frame(entrant, frame);
        }
        total += time;
    }
    return total / CYCLE_FRAMES;
}

/* The order is reversed every round, so that no engine always follows the same one. */
static void run_rounds(struct field *field, double seconds) {
    double end = seconds_on(CLOCK_MONOTONIC) + seconds;
    while (field->rounds < MIN_ROUNDS ||
           (field->rounds < MAX_ROUNDS && seconds_on(CLOCK_MONOTONIC) < end)) {
        for (int i = 0; i < field->count; i++) {
            struct entrant *entrant =
                &field->entrants[field->rounds % 2 ? field->count - 1 - i : i];
            entrant->times[field->rounds] = entrant->wrong ? NAN : take_turn(entrant);
        }
        field->rounds++;
    }
}

static int compare(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Of the times, or of their ratios to `divisors` round by round. */
static struct summary summarise(const double *times, const double *divisors, int rounds) {
    double values[MAX_ROUNDS] = {0};
    int count = 0;
    for (int round = 0; round < rounds; round++) {
        double value = divisors ? times[round] / divisors[round] : times[round];
        if (!isnan(value)) {
            values[count++] = value;
        }
    }
    qsort(values, count, sizeof values[0], compare);
    return (struct summary){count, values[0], values[count / 4], values[count / 2],
                            values[count * 3 / 4]};
}

void race_print_heading(const struct rules *rules) {
    printf("Times are ms a frame. A ratio is the row's time over Pellucid's: the median of the\n"
           "rounds, and their quartiles. Turns count those that were not starved of CPU.\n\n");
    printf("%-24s %5s %8s %8s %8s", "", "dB", "median", "least", "turns");
    for (int i = 0; i < rules->isa_count; i++) {
        printf("  %13s ratio", rules->isas[i]);
    }
    printf("\n");
}

static void print_row(const struct field *field, int index, int isa_count) {
    const struct entrant *entrant = &field->entrants[index];
    printf("  %-22s ", entrant->name);
    if (entrant->psnr > 0) {
        printf("%5.1f", entrant->psnr);
    } else {
        printf("%5s", "-");
    }
    if (entrant->wrong) {
        printf("  WRONG PICTURE, not timed\n");
        return;
    }
    struct summary time = summarise(entrant->times, NULL, field->rounds);
    if (time.samples < MIN_SAMPLES) {
        printf(" %8s", "STARVED");
    } else {
        printf(" %8.3f", time.median);
    }
    printf(" %8.3f %4d/%-3d", time.samples ? time.least : NAN, time.samples, field->rounds);
    for (int i = 0; i < isa_count && index >= isa_count; i++) {
        struct summary ratio = summarise(entrant->times, field->entrants[i].times, field->rounds);
        char text[48];
        snprintf(text, sizeof text, "%.2fx (%.2f-%.2f)", ratio.median, ratio.lower_quartile,
                 ratio.upper_quartile);
        const char *excuse = field->entrants[i].wrong ? "-" : "STARVED";
        printf("  %19s", ratio.samples < MIN_SAMPLES ? excuse : text);
    }
    printf("\n");
}

static void assemble(struct field *field, const struct workload *workload,
                     const struct rules *rules) {
    const struct family *family = workload->family;
    const struct settings *settings = &workload->settings;
    const struct engine *pellucid = family->engines[0];
    for (int i = 0; i < family->source_count; i++) {
        field->sources[i] =
            canvas_create_content(settings->width, settings->height, i + 1, family->text_shares[i]);
    }
    for (int i = 0; i < rules->isa_count; i++) {
        enter(field, pellucid, pellucid->name, settings, rules->isas[i]);
    }
    for (int i = 0; i < rules->isa_count && workload->baseline_name; i++) {
        enter(field, pellucid, workload->baseline_name, &workload->baseline, rules->isas[i]);
    }
    for (int i = 1; i < MAX_ENGINES && family->engines[i]; i++) {
        enter(field, family->engines[i], family->engines[i]->name, settings, NULL);
    }
}

static void disband(struct field *field) {
    for (int i = 0; i < field->count; i++) {
        struct entrant *entrant = &field->entrants[i];
        if (entrant->engine->stop) {
            entrant->engine->stop(&entrant->run);
        }
        free(entrant->run.state);
        free(entrant->run.target.data);
    }
    for (int i = 0; i < MAX_SOURCES; i++) {
        free(field->sources[i].data);
    }
    free(field);
}

bool race(const struct workload *workload, const struct rules *rules) {
    struct field *field = must_allocate(sizeof *field);
    assemble(field, workload, rules);
    check_pictures(field, workload->family, &workload->settings);
    if (workload->baseline_name) {
        check_pictures(field, workload->family, &workload->baseline);
    }
    run_rounds(field, rules->seconds);

    bool right = true;
    printf("%s, %s\n", workload->name, workload->variant);
    for (int i = 0; i < field->count; i++) {
        print_row(field, i, rules->isa_count);
        right &= !field->entrants[i].wrong;
    }
    fflush(stdout);
    disband(field);
    return right;
}
