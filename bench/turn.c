/* Times one turn of an engine. */
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>

#include "clock.h"
#include "entrant.h"

enum {
    ATTEMPTS = 4 /* at a frame, before its turn counts as starved */
};

/* A frame in which the thread ran for less of the time than this was starved. */
static const double least_share_of_cpu = 0.95;

static double page_faults(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_minflt;
}

/* In ms, or NaN if the thread was starved. */
static double time_frame(struct entrant *entrant, struct run *run, int frame, bool by_cpu_time) {
    const struct engine *engine = entrant->engine;
    if (engine->prepare) {
        engine->prepare(run, frame);
    }
    double faults = page_faults();
    int64_t busy = -nanoseconds_on(CLOCK_THREAD_CPUTIME_ID);
    int64_t elapsed = -nanoseconds_on(CLOCK_MONOTONIC);
    engine->draw(run, frame);
    elapsed += nanoseconds_on(CLOCK_MONOTONIC);
    busy += nanoseconds_on(CLOCK_THREAD_CPUTIME_ID);
    if (run == &entrant->run) {
        double *mean = &entrant->figures[FIGURE_FAULTS];
        *mean += (page_faults() - faults - *mean) / ++entrant->timed_frames;
    }
    /* Waiting for another thread, or for its core, is what these two rows measure. */
    bool waits = run->settings->threads > 1 || run->settings->paired;
    if (waits || (double)busy >= least_share_of_cpu * (double)elapsed) {
        return (double)elapsed / 1e6;
    }
    return by_cpu_time ? (double)busy / 1e6 : NAN;
}

/* After another engine or process has had the processor's caches, the frame before is drawn
 * untimed to take them back. */
static double time_cycle(struct entrant *entrant, struct run *run, bool by_cpu_time) {
    double total = 0;
    for (int frame = 0; frame < CYCLE_FRAMES && !isnan(total); frame++) {
        double time = NAN;
        for (int attempt = 0; attempt < ATTEMPTS && isnan(time); attempt++) {
            if (frame == 0 || attempt > 0) {
                run_frame(run, entrant->engine, (frame + CYCLE_FRAMES - 1) % CYCLE_FRAMES);
            }
            time = time_frame(entrant, run, frame, by_cpu_time);
        }
        total += time;
    }
    return total / CYCLE_FRAMES;
}

/* Each job finds the processor's caches as full of other pixels as a job ten times its size does. A
 * starved frame cannot be tried again in the same state, and is left out. */
static double time_tenfold(struct entrant *entrant, bool by_cpu_time) {
    double total = 0;
    int count = 0;
    for (int step = -TENFOLD; step < CYCLE_FRAMES * TENFOLD; step++) {
        int job = (step + TENFOLD) % TENFOLD;
        struct run *run = job == 0 ? &entrant->run : &entrant->others[job - 1];
        if (step < 0) {
            run_frame(run, entrant->engine, CYCLE_FRAMES - 1);
            continue;
        }
        double time = time_frame(entrant, run, step / TENFOLD, by_cpu_time);
        total += isnan(time) ? 0 : time;
        count += !isnan(time);
    }
    return 2 * count > CYCLE_FRAMES * TENFOLD ? total / count : NAN;
}

struct companion {
    struct entrant *entrant;
    atomic_bool warm, dismissed;
};

static void *keep_company(void *data) {
    struct companion *companion = data;
    for (int frame = 0; !companion->dismissed; frame = (frame + 1) % CYCLE_FRAMES) {
        run_frame(companion->entrant->others, companion->entrant->engine, frame);
        companion->warm = true;
    }
    return NULL;
}

/* The two threads never wait for each other while frames are timed. */
static double time_pair(struct entrant *entrant, bool by_cpu_time) {
    struct companion companion = {.entrant = entrant};
    pthread_t thread;
    MUST(pthread_create(&thread, NULL, keep_company, &companion) == 0 ? PEL_OK : PEL_ERROR_MEMORY);
    while (!companion.warm) {
    }
    double time = time_cycle(entrant, &entrant->run, by_cpu_time);
    companion.dismissed = true;
    pthread_join(thread, NULL);
    return time;
}

double entrant_take_turn(struct entrant *entrant, bool by_cpu_time) {
    if (entrant->run.settings->paired) {
        return time_pair(entrant, by_cpu_time);
    }
    if (entrant->run.settings->tenfold) {
        return time_tenfold(entrant, by_cpu_time);
    }
    double time = time_cycle(entrant, &entrant->run, by_cpu_time);
    return entrant->bare.settings ? time - time_cycle(entrant, &entrant->bare, by_cpu_time) : time;
}
