/* A renderer: one view of a scene, with its own damage history and caches. */
#ifndef PELLUCID_RENDERER_H
#define PELLUCID_RENDERER_H

#include <pellucid/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The names of the kernel sets that this build has and this CPU runs: "scalar" at index 0, the
 * best last, then NULL. All of them draw the same bytes. */
PEL_API const char *pel_isa_name(size_t index);

/* One piece of work. Jobs of one batch may run in any order and at once. */
typedef void (*pel_job)(void *context, uint32_t index, uint32_t worker);

/* Calls `job` once for each index below `count` and returns when all have finished. `worker` is
 * below the renderer's `threads`, and no two jobs that run at once may have the same. */
typedef void (*pel_executor)(void *data, pel_job job, void *context, uint32_t count);

typedef struct pel_renderer_options {
    size_t struct_size;
    int32_t width, height;   /* of the upright picture, in device pixels; required */
    float scale;             /* device pixels per logical unit; default 1 */
    pel_transform transform; /* from the upright picture to the target */
    bool no_dither;          /* RGB565 targets get an ordered dither unless this is set */
    uint32_t threads;        /* default 1: the caller's thread alone */
    const char *isa;         /* a name from pel_isa_name; default: the best */
    pel_executor executor;   /* default: a pool of `threads` - 1 threads beside the caller's */
    void *executor_data;
    const pel_allocator *allocator; /* default: the scene's */
    size_t memory_limit;            /* bytes that the renderer may hold; default: no limit */
    /* Bytes that caches may keep, though a frame always gets what it needs. Default: 8 MiB or
     * four outputs, whichever is more. */
    size_t cache_budget;
    /* Bytes of scratch for each thread. Less draws the same picture in smaller pieces, and more
     * slowly, down to about 50 KiB. Default: about 700 KiB, or a third of `memory_limit` in all. */
    size_t scratch_limit;
    /* Lets a path or mask that only changes size build its distance field on a thread of its own.
     * Until that is done the old field is stretched, so frames depend on timing. */
    bool background_fields;
    /* Nanoseconds, for the statistics and the governor. Default: the system's monotonic clock. */
    int64_t (*clock)(void *clock_data);
    void *clock_data;
} pel_renderer_options;
#define PEL_RENDERER_OPTIONS(...) PEL_INIT(pel_renderer_options, __VA_ARGS__)

/* One that draws on the CPU. It keeps the scene alive. PEL_ERROR_UNSUPPORTED for an `isa` that is
 * not among the names, or for threads in a build that has none. */
PEL_API pel_status pel_renderer_create(pel_scene *scene, const pel_renderer_options *options,
                                       pel_renderer **out);

/* Ends an open frame first. */
PEL_API void pel_renderer_destroy(pel_renderer *renderer);

/* Changes the output, with the meanings of the options above. The next frame draws everything. */
PEL_API pel_status pel_renderer_set_output(pel_renderer *renderer, int32_t width, int32_t height,
                                           float scale, pel_transform transform);

/* 0 means no limit. A frame that does not fit keeps less, and draws the same picture more slowly.
 * If that does not fit either, it draws each pane in one opaque colour and says so in
 * pel_stats.degraded; and if even that does not, pel_frame_begin fails. The same happens when the
 * allocator refuses, and then each later frame tries again. */
PEL_API pel_status pel_renderer_set_memory_limit(pel_renderer *renderer, size_t bytes);

/* Gives back all cached memory, as under memory pressure. It is never needed for a right picture,
 * and causes no damage. */
PEL_API pel_status pel_renderer_trim(pel_renderer *renderer);

/* Times that compare as earlier, and as later, than any other. */
#define PEL_DUE_NOW INT64_MIN
#define PEL_DUE_NEVER INT64_MAX

/* When the next frame should begin, on the clock of pel_frame_begin's times: PEL_DUE_NOW after an
 * edit or with damage still to present, the time of a settling frame if one is to come, or
 * PEL_DUE_NEVER. */
PEL_API int64_t pel_renderer_next_due(const pel_renderer *renderer);

#ifdef __cplusplus
}
#endif

#endif
