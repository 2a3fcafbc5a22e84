/* What a frame cost. */
#ifndef PELLUCID_STATS_H
#define PELLUCID_STATS_H

#include <pellucid/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Bits of pel_stats.degraded. */
#define PEL_DEGRADED_EFFECTS 0x1U    /* panes were drawn as plain surfaces */
#define PEL_DEGRADED_PREFILTER 0x2U  /* images below a quarter size may alias */
#define PEL_DEGRADED_SAMPLING 0x4U   /* the governor lowered the sampling of panes */
#define PEL_DEGRADED_DISPERSION 0x8U /* it left out colour fringes */
#define PEL_DEGRADED_SCATTER 0x10U   /* it left out frosting by depth */
#define PEL_DEGRADED_FILTER 0x20U    /* it had moving images drawn by nearest filtering */
#define PEL_DEGRADED_BEND 0x40U      /* it drew glass as frost, with one blur and no bend */
#define PEL_DEGRADED_LEAN 0x80U      /* it drew lean panes */

/* The name of one such bit, such as "effects", or NULL. */
PEL_API const char *pel_degraded_name(uint32_t bit);

/* The counts of work are for tuning, and may differ from one version to the next. */
typedef struct pel_stats {
    size_t struct_size;
    uint32_t degraded; /* what was simplified for lack of memory or time */
    uint64_t frame;    /* counted from 0 */
    int64_t time_ns;   /* as given to pel_frame_begin */
    /* Spent in pel_frame_begin, on backdrops, on the targets' pixels, and on all three. With
     * threads the second and third overlap, and nearly all of both counts as the third. So does a
     * backdrop that is streamed. */
    int64_t plan_ns, backdrop_ns, draw_ns, total_ns;
    uint64_t damage_px;     /* the area that changed */
    uint64_t written_px;    /* stored into targets */
    uint64_t backdrops;     /* brought up to date */
    uint64_t blurred_px;    /* backdrop pixels that went into blurs */
    uint64_t nodes_visited; /* to bring the draw list up to date */
    /* Scaled image nodes on screen by their filter, drawn this frame or not. */
    uint64_t filter_nearest, filter_smooth;
    /* Scaled images drawn from a cached copy that was up to date, from one that needed work, or
     * with none; and the bytes of such copies, prefiltered ones included. */
    uint64_t scaled_hits, scaled_misses, scaled_fallbacks, scaled_bytes;
    uint64_t fields_built;    /* distance fields that the frame built or adopted */
    uint64_t backdrop_bytes;  /* of the backdrop layers that are kept */
    uint64_t workspace_bytes; /* kept for building fields: at most 1 MiB */
    uint64_t allocations;     /* by the renderer and its scene, since the frame before ended */
    uint64_t memory_bytes;    /* held by the renderer and its scene */
    uint64_t upright_px;      /* of posed or blurred nodes, that were drawn upright first */
} pel_stats;
#define PEL_STATS(...) PEL_INIT(pel_stats, __VA_ARGS__)

/* The figures of the last frame that ended. */
PEL_API pel_status pel_renderer_stats(const pel_renderer *renderer, pel_stats *out);

/* What sampling went by, and what it chose. */
typedef struct pel_pane_stats {
    size_t struct_size;
    float fraction;       /* of its backdrop's pixels, as its sampling chose */
    float input_scale;    /* the linear scale of its finest layer; 0 with effects off */
    uint64_t retained_px; /* the texels of its layers at a fraction of 0.5; a blur's padded area */
    uint64_t score;       /* that, times its cadence of 1, 2 or 3 */
} pel_pane_stats;
#define PEL_PANE_STATS(...) PEL_INIT(pel_pane_stats, __VA_ARGS__)

/* How the last frame drew a blur or glass node. PEL_ERROR_UNAVAILABLE if it was not on screen, or
 * was merged into another. */
PEL_API pel_status pel_renderer_pane_stats(const pel_renderer *renderer, const pel_node *pane,
                                           pel_pane_stats *out);

#ifdef __cplusplus
}
#endif

#endif
