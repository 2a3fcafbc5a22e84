/* One-call drawing: a blur, a pane or a card, in place on pixels that the caller has drawn.
 *
 * The pixels are the whole screen: effects mirror at their edges, and dither starts at their
 * corner. The result has the bytes of a scene with those pixels as an image and one node over it,
 * sampled at `sampling`. Only the box that holds the node and its shadow, within the clip, is
 * written. Translucent pixels with straight alpha are rounded there even where nothing covers them.
 */
#ifndef PELLUCID_DRAW_H
#define PELLUCID_DRAW_H

#include <pellucid/node.h>
#include <pellucid/outline.h>
#include <pellucid/pixels.h>
#include <pellucid/renderer.h>
#include <pellucid/style.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Keeps tables and scratch between calls, so that repeated calls on pixels of one size allocate
 * nothing. It reads no pixels after a call returns, and belongs to one thread at a time. */
typedef struct pel_context pel_context;

/* The members mean what those of pel_renderer_options do. */
typedef struct pel_context_options {
    size_t struct_size;
    const pel_allocator *allocator;
    size_t memory_limit;  /* for all that it holds; a call that does not fit is PEL_ERROR_MEMORY */
    size_t scratch_limit; /* for bands, the least by default */
    uint32_t threads;
    const char *isa;
    pel_executor executor;
    void *executor_data;
    /* Another context, whose scratch this one is to share, as do any that share it already. They
     * then belong to one thread together, and may be destroyed in any order. See bands.h. */
    pel_context *share_scratch;
} pel_context_options;
#define PEL_CONTEXT_OPTIONS(...) PEL_INIT(pel_context_options, __VA_ARGS__)

/* `options` may be NULL. */
PEL_API pel_status pel_context_create(const pel_context_options *options, pel_context **out);

/* Also destroys the styles that it made. */
PEL_API void pel_context_destroy(pel_context *context);

/* As pel_style_create, for a program that has no scene. */
PEL_API pel_status pel_context_create_style(pel_context *context, pel_preset preset,
                                            pel_style **out);

/* What to draw. Each member has the meaning and the units of the node's setter of that name, and
 * zero is its default. Nothing that it points to is kept. */
typedef struct pel_drawing {
    size_t struct_size;
    pel_rect rect;       /* logical units; an empty one draws nothing */
    float radius;        /* of every corner */
    const float *radii;  /* four, clockwise from the top left, in place of `radius` */
    float corner_power;  /* default 2 */
    float scale;         /* pixels per logical unit; default 1 */
    const pel_box *clip; /* the pixels that may be written; default: all */
    float transparency;  /* 1 minus the opacity */
    bool no_snap, no_dither;

    float shadow_sigma;
    pel_point shadow_offset;
    pel_color shadow_color;
    float border_width;
    pel_color border_color;

    /* Blur and glass. `style` may be of any scene or context, even one with a frame open, and is
     * only read. The three members after it override it where they are not zero, or where
     * `force_sigma` or `force_tint` says so. Glass with neither style nor preset is the regular
     * one. */
    const pel_style *style;
    pel_preset preset;
    float sigma;
    pel_color tint;
    bool dark;      /* presets take their dark tints */
    float sampling; /* a fixed fraction, as for pel_node_set_sampling; default 1 */

    /* Images */
    pel_rect crop;
    pel_transform transform;
    pel_fit fit;
    pel_filter filter;

    /* An outline in place of the corners, as SVG path data, which may give PEL_ERROR_SYNTAX. A
     * context keeps what it has worked out for the last eight. */
    const char *path;
    pel_point path_box; /* the `size` of pel_node_set_path */
    float stroke;
    pel_fill_rule fill_rule;

    /* The pose of any of them: see pose.h. */
    float rotate;
    pel_point tilt;
    float perspective;       /* default 1000 */
    const pel_point *origin; /* default (0.5, 0.5) */
    const float *matrix;     /* nine, row by row */
    float content_blur;      /* of an image */

    /* More of blur and glass */
    pel_point press_point; /* from the rect's corner; glass only, and read only with a press */
    float press;
    float dematerialize; /* 1 minus how far it has materialized */
    /* The quality for RGB565 panels on small CPUs. It takes about a quarter of the work and of the
     * memory, and is 36 dB or better from the full picture. It takes what is behind it as opaque,
     * and has no `sampling`. */
    bool lean;
    bool contained;
    bool auto_ink; /* measures the backdrop for pel_context_ink, as PEL_PRESET_AUTO always does */
    bool force_sigma, force_tint; /* `sigma` or `tint` overrides the preset or style even at zero */
    float shadow_spread;
    /* With 0, each call decides afresh whether the pane and its ink are light or dark. Given the
     * time of the frame, a context remembers its last pane's choice, and changes it as a scene
     * does: reluctantly, and in a fade. */
    int64_t time_ns;
} pel_drawing;
#define PEL_DRAWING(...) PEL_INIT(pel_drawing, __VA_ARGS__)

/* In these, `context` may be NULL: the call then allocates what it needs with malloc and frees it,
 * and any number may run at once. `pixels` may be of any format but video, and no `release` is
 * called. */
PEL_API pel_status pel_blur(pel_context *context, const pel_pixels *pixels,
                            const pel_drawing *drawing);
PEL_API pel_status pel_glass(pel_context *context, const pel_pixels *pixels,
                             const pel_drawing *drawing);

/* `image` must not share memory with `pixels`. */
PEL_API pel_status pel_draw_image(pel_context *context, const pel_pixels *pixels,
                                  const pel_pixels *image, const pel_drawing *drawing);

/* How far, in pixels along either axis, a PEL_NODE_BLUR or PEL_NODE_GLASS looks. A change to the
 * backdrop alters the effect within this distance, so grow your damage by it. And a call reads this
 * far around its clip, so redraw the backdrop there first: an effect drawn over itself smears.
 * A pane that measures its backdrop looks at all that lies under it. */
PEL_API pel_status pel_drawing_reach(pel_context *context, pel_node_type type,
                                     const pel_drawing *drawing, int32_t *out);

/* As pel_renderer_luminance, for the pane that the context last drew or was fed.
 * PEL_ERROR_UNAVAILABLE if there is none, or if it is lean and has a nearly opaque tint. */
PEL_API pel_status pel_context_luminance(const pel_context *context, float *out);

/* The colour for labels on the pane that the context last drew or was fed, as
 * pel_node_set_auto_color picks it. PEL_ERROR_UNAVAILABLE unless that pane had PEL_PRESET_AUTO or
 * `auto_ink`. */
PEL_API pel_status pel_context_ink(const pel_context *context, pel_color *out);

/* Whether that pane or its ink is in a fade, and so should be drawn again with a later `time_ns`.
 */
PEL_API bool pel_context_fading(const pel_context *context);

#ifdef __cplusplus
}
#endif

#endif
