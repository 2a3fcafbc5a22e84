/* A workload is a family of pictures with settings; the engines of its family race to draw it. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "canvas.h"

enum {
    CYCLE_FRAMES = 8, /* every animation repeats after this many */
    MAX_SOURCES = 4,
    MAX_PEERS = 4,
    MAX_VARIANTS = 7,
    MAX_CLAIMS = 8,
    TENFOLD = 10,
    TITLE_BYTES = 96
};

/* A floor for a picture that is meant to differ from the reference. */
#define NOT_JUDGED (-1)

enum drag {
    DRAG_NONE, /* the cards are resized instead */
    DRAG_STILL,
    DRAG_PATCHED
};

enum arrangement {
    SIX_PANES,
    SIX_PANES_STRETCHING,
    SIX_PANES_SWELLING,
    BIG_PANE,
    GLASS_LIST,
    PLAYGROUND
};

enum pose {
    POSE_UPRIGHT,
    POSE_TURNED,
    POSE_TILTED
};

enum crowd {
    MOVING_RECTS,
    BLINKING_RECTS,
    STILL_RECTS, /* and one that moves */
    LIVE_PANES,
    STILL_PANES, /* and a rect that moves */
    RESIZING_CARDS,
    CLIENT_DAMAGE,
    SMALL_PANES,
    DISTINCT_SHADOWS,
    SCROLLING_ROWS, /* under a bar */
    VIDEO_SHEET,
    MOVING_STAR,
    APPEARING_STAR,
    RESIZING_STAR
};

enum sketch {
    SKETCH_GAUGE,
    SKETCH_SPINNER,
    SKETCH_HAND,
    SKETCH_CHART,
    SKETCH_BLOB,
    SKETCH_ICON
};

/* What happens just before every frame. */
enum event {
    EVENT_NONE,
    EVENT_TRIM,
    EVENT_NEW_RENDERER,
    EVENT_NEW_PAGES, /* a new renderer, whose memory the system has yet to map */
    EVENT_APPEARANCE,
    EVENT_TIER,
    EVENT_EVICTION
};

struct settings {
    int width, height; /* upright */
    pel_format format;
    bool turned; /* 90 degrees counter-clockwise */
    float scale; /* default 1 */

    /* The picture */
    bool grouped_cards;
    bool card_shadows, tab_bar;
    enum drag drag;
    float sigma;
    float band; /* of a field */
    enum arrangement arrangement;
    pel_preset preset; /* default: sigma 12 in pixels, with dispersion and a rim */
    enum sketch sketch;
    enum pose pose;
    enum crowd crowd;
    int count; /* of the crowd */
    bool bare; /* the control of a net workload: no panes */

    /* How Pellucid draws it */
    const struct back_end *back_end; /* default: the CPU */
    float fraction;                  /* default 1 */
    bool pinned;                     /* the rung applies, and not the fraction */
    pel_rung rung;
    pel_filter motion_filter;
    bool from_damage; /* default: every pixel is stored */
    enum event event;
    uint32_t threads;
    bool background_fields;
    bool tenfold; /* ten jobs, each with pixels of its own, take turns frame by frame */
    bool paired;  /* another thread draws the same all the while */

    double least_psnr; /* default: the engine's */
    bool counted;      /* its instructions are held to a baseline */
};

/* One engine at work on one workload. */
struct run {
    const struct settings *settings;
    const pel_pixels *sources;    /* of the output's size, and shared by all engines */
    const char *isa;              /* for Pellucid */
    int64_t (*clock)(void *data); /* for Pellucid, and optional */
    pel_pixels target;
    bool private_sources;
    void *state; /* the engine's own, zeroed at first */
};

/* What is known of a row besides its time. */
enum figure {
    FIGURE_TIME,
    FIGURE_MEMORY,
    FIGURE_LAYERS,
    FIGURE_TEXTURES,
    FIGURE_BLURRED,
    FIGURE_DAMAGE,
    FIGURE_ALLOCATIONS,
    FIGURE_FAULTS,
    FIGURE_COUNT
};

struct engine {
    const char *name;
    double least_psnr; /* in 8888; 0 for a limit, which moves the bytes but draws no picture */
    size_t state_size;
    void (*start)(struct run *run); /* optional, and not timed */
    void (*draw)(struct run *run, int frame);
    void (*stop)(struct run *run); /* optional */
    /* Optional, and not timed: makes a picture of what `draw` left, to be checked. */
    void (*show)(struct run *run);
    /* Optional, and not timed: comes before each `draw`. */
    void (*prepare)(struct run *run, int frame);
};

struct family {
    int source_count;
    float text_shares[MAX_SOURCES];
    struct model (*ideal)(const struct settings *settings, const pel_pixels *sources, int frame);
    /* The size of the job, over which a picture is judged too. Default: the screen's pixels. */
    double (*work)(const struct settings *settings);
    const struct engine *pellucid; /* whose state begins with a screen */
    const struct engine *limit;    /* optional */
};

/* Pellucid again, with other settings. */
struct variant {
    const char *name;
    struct settings settings;
};

enum sense {
    FASTER, /* `against` over `row`, at least the bound */
    COSTS,  /* `row` over `against`, at most the bound */
    AMOUNT  /* `row` alone, at most the bound */
};

/* A line of the final table. */
struct claim {
    const char *label;
    enum sense sense;
    const char *row, *against; /* default: Pellucid's first */
    enum figure figure;
    bool per_work;
    double unit;  /* of an amount; default 1 */
    bool bounded; /* it has a target, which holds for AVX2 and for AVX-512 */
    double bound;
};

struct workload {
    const char *name, *detail;
    const struct family *family;
    struct settings settings;
    const struct engine *peers[MAX_PEERS];
    struct variant variants[MAX_VARIANTS];
    struct claim claims[MAX_CLAIMS];
    bool net;          /* each engine's time is less its own with `bare` settings */
    bool ladder;       /* each variant is compared with the one above */
    bool self_checked; /* pictures must equal a new renderer's, and have no float reference */
    bool governed;     /* not a race: Pellucid runs alone, within a budget */
    const char *isa;   /* in place of those asked for */
};

/* Lists of workloads, up to a NULL. Each list ends with an empty entry. */
extern const struct workload *const suites[];
extern const struct workload growth_workloads[], slow_workloads[], thread_workloads[];

void workload_title(const struct workload *workload, char title[TITLE_BYTES]);

/* Gives the run its sources, target and state, and starts the engine. */
void run_start(struct run *run, const struct family *family, const struct engine *engine);
void run_stop(struct run *run, const struct engine *engine);

/* Prepares a frame and draws it. */
void run_frame(struct run *run, const struct engine *engine, int frame);

/* Sources are kept for later runs, but for those of a very large screen once this is called. */
void forget_large_sources(void);

extern const struct family deck_family, drag_family, blur_family, field_family, glass_family;
extern const struct family touch_deck_family, touch_lens_family, crowd_family, shrink_family;
extern const struct family scale_family, video_family;

extern const struct family path_family;
extern const struct engine cairo_paths;

extern const struct engine pixman_bilinear, pixman_direct, pixman_nearest, pixman_naive,
    pixman_cached;
extern const struct engine opencv_blur, blur_in_place, opencv_glass, shader_glass, opencv_distance;
extern const struct family posed_family;
extern const struct engine opencv_warp, pixman_warp;
extern const struct engine opencv_area, opencv_halving;
extern const struct engine libyuv_scale, libyuv_then_pellucid, libyuv_alone;

#endif
