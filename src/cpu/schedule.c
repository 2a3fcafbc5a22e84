#include "cpu/schedule.h"

#include "base/atomic.h"

enum {
    /* More jobs than this for each worker would even out their loads little further. */
    JOBS_PER_WORKER = 6,
    LEAST_GRAIN = 8192,
    LEAST_TILE_ROWS = 32,
    /* A call from the executor that finds no job ready gives up after so many polls, which take
     * about as long as a large job. The thread that it waits for may need its core. */
    MOST_POLLS = 50000
};

static struct job *jobs_of(const struct schedule *schedule) {
    return schedule->cpu->jobs.data;
}

static void run(const struct schedule *schedule, const struct fill *fill, uint32_t worker_index) {
    struct worker *worker = crew_worker(&schedule->cpu->crew, worker_index);
    worker->at_output = !fill->plane;
    if (fill->plane) {
        maker_for(schedule->plan->back_end, fill->plane)->fill(worker, fill);
    } else {
        pel_output_tile(worker, schedule->output, fill->box);
    }
    worker->used = 0;
}

/* Batches */

#ifdef PEL_HAVE_THREADS

struct batch {
    const struct schedule *schedule;
    atomic_word taken[JOB_WORDS], finished[JOB_WORDS];
    atomic_word finished_count;
};

static bool is_ready(const struct job *job, const uint32_t *finished, uint32_t words) {
    uint32_t missing = 0;
    for (uint32_t word = 0; word < words; word++) {
        missing |= job->needs[word] & ~finished[word];
    }
    return missing == 0;
}

/* Takes the first job that is ready. Returns the batch's count if there is none. */
static uint32_t take_job(struct batch *batch) {
    const struct schedule *schedule = batch->schedule;
    uint32_t words = (schedule->count + 31) / 32;
    uint32_t finished[JOB_WORDS];
    for (uint32_t word = 0; word < words; word++) {
        finished[word] = atomic_word_load(&batch->finished[word]);
    }
    for (uint32_t word = 0; word < words; word++) {
        uint32_t left = ~atomic_word_load(&batch->taken[word]);
        for (uint32_t index = 32 * word; left != 0 && index < schedule->count; index++) {
            uint32_t bit = 1U << index % 32;
            if ((left & bit) && is_ready(&jobs_of(schedule)[index], finished, words) &&
                !(atomic_word_or(&batch->taken[word], bit) & bit)) {
                return index;
            }
            left &= ~bit;
        }
    }
    return schedule->count;
}

/* Each job needs only earlier ones, so one is ready unless another call is at work. */
static void run_any_job(void *context, uint32_t call, uint32_t worker) {
    (void)call;
    struct batch *batch = context;
    const struct schedule *schedule = batch->schedule;
    uint32_t seen = 0;
    for (int polls = 0; polls < MOST_POLLS; polls++) {
        uint32_t finished = atomic_word_load(&batch->finished_count);
        uint32_t index = polls == 0 || finished != seen ? take_job(batch) : schedule->count;
        seen = finished;
        if (index < schedule->count) {
            run(schedule, &jobs_of(schedule)[index].fill, worker);
            atomic_word_or(&batch->finished[index / 32], 1U << index % 32);
            atomic_word_add(&batch->finished_count, 1);
            return;
        }
    }
}

static void run_batch(struct schedule *schedule) {
    const struct executor *executor = &schedule->cpu->executor;
    struct batch batch = {.schedule = schedule};
    for (uint32_t left; (left = schedule->count - atomic_word_load(&batch.finished_count)) > 0;) {
        if (left == 1) {
            run_any_job(&batch, 0, 0);
        } else {
            executor->run(executor->data, run_any_job, &batch, left);
        }
    }
}

#else

/* With no atomics, the executor is given each run of jobs that do not need one another. */
struct wave {
    const struct schedule *schedule;
    uint32_t first;
};

static void run_job_of_wave(void *context, uint32_t index, uint32_t worker) {
    const struct wave *wave = context;
    run(wave->schedule, &jobs_of(wave->schedule)[wave->first + index].fill, worker);
}

static bool needs_any_from(const struct job *job, uint32_t first, uint32_t end) {
    while (first < end && !has_bit(job->needs[first / 32], (int)(first % 32))) {
        first++;
    }
    return first < end;
}

static void run_batch(struct schedule *schedule) {
    const struct executor *executor = &schedule->cpu->executor;
    struct wave wave = {schedule, 0};
    for (uint32_t end = 1; end <= schedule->count; end++) {
        if (end == schedule->count || needs_any_from(&jobs_of(schedule)[end], wave.first, end)) {
            executor->run(executor->data, run_job_of_wave, &wave, end - wave.first);
            wave.first = end;
        }
    }
}

#endif

void pel_schedule_finish(struct schedule *schedule) {
    if (schedule->count > 0) {
        run_batch(schedule);
    }
    schedule->count = 0;
    schedule->fill_count = 0;
}

/* Dependencies */

/* Composing a box also reads around it, through any pane there that is streamed. */
static pel_box with_streams(const struct plan *plan, pel_box box) {
    pel_box reads = box;
    for (int i = 0; i < plan->stream_count; i++) {
        const struct look *look = &plan->streams[i]->look;
        if (box_overlaps(box, look->bounds)) {
            reads = box_union(reads, box_grow(box, pel_pane_reach(look) + STREAM_SLACK));
        }
    }
    return reads;
}

static void find_needs(const struct schedule *schedule, struct job *job) {
    const struct fill *fill = &job->fill;
    const struct plane *plane = fill->plane;
    bool composes = !plane || fill_composes(fill);
    order cut = plane ? plane->cut : ORDER_LAST;
    pel_box reads =
        plane ? pel_geometry_of(plane->recipe.kind)->reads(fill, &schedule->plan->list.view)
              : fill->box;
    reads = composes ? with_streams(schedule->plan, reads) : reads;
    for (uint32_t index = 0; index < schedule->fill_count && (composes || fill->source); index++) {
        const struct job *earlier = &jobs_of(schedule)[index];
        const struct plane *made = earlier->fill.plane;
        /* A table's reader may be the scaler, which loads whole vectors and the next row. So a fill
         * of a table counts for all of its rows, and one more each way. */
        pel_box made_box = earlier->fill.box;
        if (!kind_is_backdrop(made->recipe.kind)) {
            made_box =
                box_of_spans(box_span(BOX_ALL, 0), (struct span){made_box.y0 - 1, made_box.y1 + 1});
        }
        bool needed = composes ? made->cut < cut && box_overlaps(earlier->shown, reads)
                               : made == fill->source && box_overlaps(made_box, reads);
        job->needs[index / 32] |= (uint32_t)needed << index % 32;
    }
}

static void add_job(struct schedule *schedule, const struct fill *fill) {
    if (schedule->cpu->crew.count == 1) {
        run(schedule, fill, 0);
        return;
    }
    if (schedule->count == BATCH_JOBS) {
        pel_schedule_finish(schedule);
    }
    struct job *job = &jobs_of(schedule)[schedule->count++];
    *job = (struct job){.fill = *fill};
    find_needs(schedule, job);
    if (fill->plane) {
        job->shown = pel_geometry_of(fill->plane->recipe.kind)
                         ->shown(fill->plane, &schedule->plan->list.view, fill->box);
        schedule->fill_count++;
    }
}

/* Dividing the work */

/* About as many pixels of the output as take the same time. */
static int64_t work_of(const struct plan *plan, const struct fill *fill) {
    const struct recipe *recipe = &fill->plane->recipe;
    if (recipe->kind == PLANE_BACKDROP) {
        return box_area(pel_geometry_of(recipe->kind)->reads(fill, &plan->list.view));
    }
    int32_t halvings = recipe->filter.level[0] + recipe->filter.level[1];
    int64_t weight = recipe->kind == PLANE_RELIEF || recipe->kind == PLANE_SHADOW ? 4 : 1;
    return weight * box_area(fill->box) << halvings;
}

/* Halves a fill along an axis, and returns the work of the two halves. */
static int64_t halve_fill(const struct plan *plan, const struct fill *fill, int axis,
                          struct fill halves[2]) {
    pel_box box = fill->box;
    halves[0] = halves[1] = *fill;
    if (axis == 0) {
        /* Each keeps whole cache lines. */
        halves[0].box.x1 = halves[1].box.x0 = max_int((box.x0 + box.x1) / 2 & -16, box.x0);
    } else {
        halves[0].box.y1 = halves[1].box.y0 = (box.y0 + box.y1) / 2;
    }
    return box_empty(halves[0].box) ? INT64_MAX
                                    : work_of(plan, &halves[0]) + work_of(plan, &halves[1]);
}

/* Both halves of a blur read the margin between them, so it is halved where that costs least, and
 * not at all if that costs much. */
static void add_fill(struct schedule *schedule, const struct fill *fill) {
    int64_t work = work_of(schedule->plan, fill);
    if (work > 3 * schedule->grain && !kind_is_whole(fill->plane->recipe.kind)) {
        struct fill side_by_side[2];
        struct fill stacked[2];
        int64_t across = halve_fill(schedule->plan, fill, 0, side_by_side);
        int64_t down = halve_fill(schedule->plan, fill, 1, stacked);
        /* Long rows are quicker than short ones. */
        bool stack = down - work / 16 <= across;
        if ((stack ? down : across) - work <= work / 6) {
            add_fill(schedule, stack ? &stacked[0] : &side_by_side[0]);
            add_fill(schedule, stack ? &stacked[1] : &side_by_side[1]);
            return;
        }
    }
    add_job(schedule, fill);
}

struct schedule pel_schedule_begin(const struct cpu *cpu, const struct plan *plan,
                                   const struct output *output, int64_t pixels) {
    uint32_t workers = cpu->crew.count;
    int64_t grain = pixels / (workers * JOBS_PER_WORKER);
    grain = grain > LEAST_GRAIN ? grain : LEAST_GRAIN;
    return (struct schedule){cpu, plan, output, .grain = workers == 1 ? INT64_MAX / 4 : grain};
}

void pel_schedule_fills(struct schedule *schedule) {
    for (size_t i = 0; i < schedule->plan->fill_count; i++) {
        const struct fill *fill = fill_at(schedule->plan, i);
        /* A pane's first mean colours the inks on it, which may show anywhere. */
        bool colors_inks = fill->plane->recipe.kind == PLANE_MEAN &&
                           !fill->plane->item->details->following.adaptation.known;
        add_fill(schedule, fill);
        if (colors_inks) {
            pel_schedule_finish(schedule);
        }
    }
}

void pel_schedule_output(struct schedule *schedule, pel_box box) {
    int32_t most = crew_worker(&schedule->cpu->crew, 0)->pieces.tile;
    /* A tile that is small for the threads' sake is made narrower, since flat ones are slow. */
    bool small = schedule->grain < most;
    int32_t pixels = small ? (int32_t)schedule->grain : most;
    int32_t width = small ? min_int(pixels / LEAST_TILE_ROWS & -16, TILE_WIDTH) : TILE_WIDTH;
    /* A streamed tile is kept narrow and tall, since the rows above and below it are blurred too.
     */
    width = schedule->plan->stream_count > 0 ? min_int(width, TILE_WIDTH / 2) : width;
    struct chunks tiles = pel_output_tiles(schedule->output, box, width, pixels);
    /* A shrunken image is transposed, which is fastest in whole vectors. A stream gains more from
     * every row that it can have. */
    if (schedule->plan->stream_count == 0 && tiles.height > 32) {
        tiles.height &= -16;
    }
    while (chunks_next(&tiles)) {
        add_job(schedule, &(struct fill){.box = tiles.box});
    }
}
