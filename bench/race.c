#define _POSIX_C_SOURCE 200809L

#include "race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MAX_ENTRANTS = (1 + MAX_BASELINES) * MAX_ISAS + MAX_ENGINES,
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
    struct settings bare_settings;
    struct run bare;                        /* in a net family */
    const struct entrant *rivals[MAX_ISAS]; /* what each column of ratios divides by, or NULL */
    double psnr;
    bool wrong;
    double times[MAX_ROUNDS]; /* ms a frame in each round, or NaN if starved */
};

struct field {
    const struct family *family;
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

static struct entrant *enter(struct field *field, const struct engine *engine, const char *name,
                             const struct settings *settings, const char *isa) {
    struct entrant *entrant = &field->entrants[field->count++];
    const char *label = isa && settings->back_end ? "gles" : isa;
    snprintf(entrant->name, sizeof entrant->name, "%s %s", name, label ? label : "");
    entrant->engine = engine;
    entrant->run = (struct run){.settings = settings, .sources = field->sources, .isa = isa};
    if (field->family->net) {
        entrant->bare_settings = *settings;
        entrant->bare_settings.bare = true;
        entrant->bare = entrant->run;
        entrant->bare.settings = &entrant->bare_settings;
        run_start(&entrant->bare, engine);
    }
    run_start(&entrant->run, engine);
    return entrant;
}

/* The checked frame follows others, so that a stale cache would show. */
static void check_pictures(struct field *field, const struct settings *settings) {
    const struct family *family = field->family;
    struct model ideal = family->ideal(settings, field->sources, CHECKED_FRAME);
    double area = family->area ? family->area(settings) : settings->width * settings->height;
    for (int i = 0; i < field->count; i++) {
        struct entrant *entrant = &field->entrants[i];
        double least =
            settings->least_psnr != 0 ? settings->least_psnr : entrant->engine->least_psnr;
        if (entrant->run.settings != settings || least <= 0) {
            continue;
        }
        for (int frame = 0; frame <= CHECKED_FRAME; frame++) {
            entrant->engine->draw(&entrant->run, frame);
        }
        if (entrant->engine->show) {
            entrant->engine->show(&entrant->run);
        }
        least = settings->format == PEL_FORMAT_RGB565 ? fmin(least, least_psnr_in_565) : least;
        entrant->psnr = canvas_psnr(&entrant->run.target, &ideal, area, settings->turned);
        entrant->wrong = !(entrant->psnr >= least);
    }
    free(ideal.levels);
}

/* In ms, or NaN if the thread was starved. */
static double time_frame(const struct engine *engine, struct run *run, int frame) {
    double busy = -seconds_on(CLOCK_THREAD_CPUTIME_ID);
    double elapsed = -seconds_on(CLOCK_MONOTONIC);
    engine->draw(run, frame);
    elapsed += seconds_on(CLOCK_MONOTONIC);
    busy += seconds_on(CLOCK_THREAD_CPUTIME_ID);
    return busy < least_share_of_cpu * elapsed ? NAN : 1000 * elapsed;
}

/* The mean of one cycle. After another engine or process has had the processor's caches, the
 * frame before is drawn untimed to take them back. */
static double time_cycle(const struct engine *engine, struct run *run) {
    double total = 0;
    for (int frame = 0; frame < CYCLE_FRAMES && !isnan(total); frame++) {
        double time = NAN;
        for (int attempt = 0; attempt < ATTEMPTS && isnan(time); attempt++) {
            if (frame == 0 || attempt > 0) {
                engine->draw(run, (frame + CYCLE_FRAMES - 1) % CYCLE_FRAMES);
            }
            time = time_frame(engine, run, frame);
        }
        total += time;
    }
    return total / CYCLE_FRAMES;
}

static double take_turn(struct entrant *entrant) {
    double time = time_cycle(entrant->engine, &entrant->run);
    return entrant->bare.settings ? time - time_cycle(entrant->engine, &entrant->bare) : time;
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
    printf("%-28s %5s %8s %8s %8s", "", "dB", "median", "least", "turns");
    for (int i = 0; i < rules->isa_count; i++) {
        printf("  %13s ratio", rules->isas[i]);
    }
    printf("\n");
}

static void print_ratio(const struct entrant *entrant, const struct entrant *rival, int rounds) {
    char text[48] = "";
    if (rival) {
        struct summary ratio = summarise(entrant->times, rival->times, rounds);
        snprintf(text, sizeof text, "%.2fx (%.2f-%.2f)", ratio.median, ratio.lower_quartile,
                 ratio.upper_quartile);
        if (ratio.samples < MIN_SAMPLES) {
            snprintf(text, sizeof text, "%s", rival->wrong ? "-" : "STARVED");
        }
    }
    printf("  %19s", text);
}

static void print_row(const struct field *field, struct entrant *entrant, int isa_count) {
    printf("  %-26s ", entrant->name);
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
    for (int i = 0; i < isa_count; i++) {
        print_ratio(entrant, entrant->rivals[i], field->rounds);
    }
    if (entrant->engine->remark) {
        entrant->engine->remark(&entrant->run, time.samples < MIN_SAMPLES ? NAN : time.median);
    }
    printf("\n");
}

static void assemble(struct field *field, const struct workload *workload,
                     const struct rules *rules) {
    const struct family *family = workload->family;
    const struct settings *settings = &workload->settings;
    const struct engine *pellucid = family->engines[0];
    field->family = family;
    sources_create(field->sources, workload);
    for (int i = 0; i < rules->isa_count; i++) {
        enter(field, pellucid, pellucid->name, settings, rules->isas[i]);
    }
    for (int row = 0; row < MAX_BASELINES && workload->baselines[row].name; row++) {
        const struct baseline *baseline = &workload->baselines[row];
        for (int i = 0; i < rules->isa_count; i++) {
            enter(field, pellucid, baseline->name, &baseline->settings, rules->isas[i])->rivals[i] =
                &field->entrants[i + (workload->ladder ? row * rules->isa_count : 0)];
        }
    }
    for (int row = 1; row < MAX_ENGINES && family->engines[row] && !workload->ladder; row++) {
        const struct engine *engine = family->engines[row];
        struct entrant *peer = enter(field, engine, engine->name, settings, NULL);
        for (int i = 0; i < rules->isa_count; i++) {
            peer->rivals[i] = &field->entrants[i];
        }
    }
}

static void disband(struct field *field) {
    for (int i = 0; i < field->count; i++) {
        struct entrant *entrant = &field->entrants[i];
        run_stop(&entrant->run, entrant->engine);
        if (entrant->bare.settings) {
            run_stop(&entrant->bare, entrant->engine);
        }
    }
    sources_destroy(field->sources);
    free(field);
}

bool race(const struct workload *workload, const struct rules *rules) {
    struct field *field = must_allocate(sizeof *field);
    assemble(field, workload, rules);
    check_pictures(field, &workload->settings);
    for (int i = 0; i < MAX_BASELINES && workload->baselines[i].name; i++) {
        check_pictures(field, &workload->baselines[i].settings);
    }
    run_rounds(field, rules->seconds);

    bool right = true;
    printf("%s, %s%s%s\n", workload->name, workload->variant,
           field->family->net ? "; times are what the panes add" : "",
           workload->ladder ? "; ratios are to the step above" : "");
    for (int i = 0; i < field->count; i++) {
        print_row(field, &field->entrants[i], rules->isa_count);
        right &= !field->entrants[i].wrong;
    }
    fflush(stdout);
    disband(field);
    return right;
}
