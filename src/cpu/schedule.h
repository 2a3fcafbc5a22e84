/* Runs the jobs of a frame: strips of fills, and tiles of the output.
 *
 * One worker runs each job as it is added. Several run them in batches, in which a job may start as
 * soon as the earlier ones that it reads have finished. The executor need know nothing of that:
 * each call that it makes takes whichever job is ready, whatever its index. Jobs do not allocate or
 * lock.
 */
#ifndef PEL_CPU_SCHEDULE_H
#define PEL_CPU_SCHEDULE_H

#include "cpu/cpu.h"
#include "cpu/output.h"

enum {
    BATCH_JOBS = 256,
    JOB_WORDS = BATCH_JOBS / 32
};

struct job {
    struct fill fill;          /* a tile has only the box */
    pel_box shown;             /* holds the pixels of the screen that may need a fill's texels */
    uint32_t needs[JOB_WORDS]; /* a bit for each job of the batch that has to finish first */
};

struct schedule {
    const struct cpu *cpu;
    const struct plan *plan;
    const struct output *output; /* NULL if there will be no tiles */
    int64_t grain;               /* the pixels that one job should work on */
    uint32_t count, fill_count;  /* in the batch, whose fills come first */
};

/* `output` has been prepared, and `pixels` of it will be drawn. */
struct schedule pel_schedule_begin(const struct cpu *cpu, const struct plan *plan,
                                   const struct output *output, int64_t pixels);

/* Adds all of the plan's fills. */
void pel_schedule_fills(struct schedule *schedule);

/* Adds an upright box of the output, which lies within the target. */
void pel_schedule_output(struct schedule *schedule, pel_box box);

/* Returns once all that has been added has run. */
void pel_schedule_finish(struct schedule *schedule);

#endif
