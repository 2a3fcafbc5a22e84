/* What a frame cost. */
#ifndef PELLUCID_STATS_H
#define PELLUCID_STATS_H

#include <pellucid/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Bits of pel_stats.degraded. */
#define PEL_DEGRADED_EFFECTS 0x1U   /* panes were drawn as plain tinted surfaces */
#define PEL_DEGRADED_PREFILTER 0x2U /* images below half size were not prefiltered */

/* The name of one such bit ("effects", "prefilter"), or NULL. */
PEL_API const char *pel_degraded_name(uint32_t bit);

typedef struct pel_stats {
    size_t struct_size;
    uint64_t frame;  /* counted from 0 */
    int64_t time_ns; /* as given to pel_frame_begin */
    int64_t plan_ns, backdrop_ns, draw_ns, total_ns;
    uint64_t damage_px;     /* the area that changed */
    uint64_t written_px;    /* stored into targets */
    uint64_t backdrops;     /* brought up to date */
    uint64_t blurred_px;    /* backdrop pixels that went into blurs */
    uint64_t nodes_visited; /* to bring the draw list up to date */
    /* Scaled image nodes on screen by their filter, drawn this frame or not. */
    uint64_t filter_nearest, filter_smooth;
    /* Images drawn from a cached smaller copy that was up to date, that needed work, or that had
     * to do without; and the bytes of such copies. */
    uint64_t scaled_hits, scaled_misses, scaled_fallbacks, scaled_bytes;
    uint64_t allocations;  /* by the renderer and its scene, since the frame before ended */
    uint64_t memory_bytes; /* held by the renderer and its scene */
    uint32_t degraded;     /* what was simplified for lack of memory */
} pel_stats;

/* The figures of the last frame that ended. Set `out->struct_size` first. */
PEL_API pel_status pel_renderer_stats(const pel_renderer *renderer, pel_stats *out);

#ifdef __cplusplus
}
#endif

#endif
