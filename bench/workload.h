/* A workload is a family of pictures with settings; the engines of its family race to draw it. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "canvas.h"

enum {
    CYCLE_FRAMES = 8, /* every animation repeats after this many */
    MAX_SOURCES = 4,
    MAX_ENGINES = 6,
    MAX_BASELINES = 5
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

struct settings {
    int width, height; /* upright */
    pel_format format;
    bool turned;                     /* 90 degrees counter-clockwise */
    float scale;                     /* default 1 */
    const struct back_end *back_end; /* Pellucid's; default: the CPU */

    float fraction; /* default 1 */
    bool pinned;    /* the rung applies, and not the fraction */
    pel_rung rung;
    pel_filter motion_filter;
    double least_psnr; /* default: the engine's */

    bool grouped_cards;
    bool card_shadows, tab_bar;
    enum drag drag;
    float sigma;
    enum arrangement arrangement;
    pel_preset preset; /* default: sigma 12 in pixels, with dispersion and a rim */
    bool bare;         /* the control of a net family: no panes */
};

/* One engine at work on one workload. */
struct run {
    const struct settings *settings;
    const pel_pixels *sources;    /* of the output's size, and shared by all engines */
    const char *isa;              /* for Pellucid */
    int64_t (*clock)(void *data); /* for Pellucid, and optional */
    pel_pixels target;
    void *state; /* the engine's own, zeroed at first */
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
    /* Optional: prints more figures on the engine's row, after the race. */
    void (*remark)(struct run *run, double milliseconds);
};

struct family {
    int source_count;
    float text_shares[MAX_SOURCES];
    struct model (*ideal)(const struct settings *settings, const pel_pixels *sources, int frame);
    /* The pixels that the picture is judged over. Default: the screen's. */
    double (*area)(const struct settings *settings);
    bool net; /* each engine's time is less its own with `bare` settings */
    const struct engine *engines[MAX_ENGINES]; /* Pellucid first */
};

/* Pellucid again, on the same sources, with other settings. */
struct baseline {
    const char *name;
    struct settings settings;
};

struct workload {
    const char *name, *variant;
    const struct family *family;
    struct settings settings;
    struct baseline baselines[MAX_BASELINES];
    bool ladder;     /* each baseline is compared with the one above, and no peer runs */
    bool governed;   /* not a race: Pellucid runs alone, within a budget */
    const char *isa; /* in place of those asked for */
};

/* Gives the run its target and state, and starts the engine. */
void run_start(struct run *run, const struct engine *engine);
void run_stop(struct run *run, const struct engine *engine);

void sources_create(pel_pixels sources[MAX_SOURCES], const struct workload *workload);
void sources_destroy(pel_pixels sources[MAX_SOURCES]);

extern const struct family deck_family, drag_family, blur_family, field_family;
extern const struct family glass_family, six_panes_family, six_panes_gles_family, big_pane_family;
extern const struct family touch_deck_family, touch_lens_family;

extern const struct workload workloads[];
extern const size_t workload_count;

#endif
