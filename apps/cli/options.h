/* The command line. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "common/names.h"

#include <pellucid/pixels.h>
#include <pellucid/quality.h>

enum {
    MOST_FRAMES = 10000000
};

/* Bits, so that an option can name the commands that take it. */
enum command {
    COMMAND_RENDER = 1,
    COMMAND_BENCH = 2,
    COMMAND_INFO = 4,
    COMMAND_DEMO = 8,
    COMMAND_VS = 16, /* the options inside bench's --vs */
    COMMAND_VIEW = 32,
    COMMAND_BLUR = 64,
    COMMAND_GLASS = 128,
};

enum redraw {
    REDRAW_DAMAGE,
    REDRAW_FULL,
    REDRAW_COLD
};

enum backend {
    BACKEND_CPU,
    BACKEND_GLES
};

extern const struct name redraw_names[];
extern const struct name backend_names[];
extern const struct name rung_names[];

struct sampling {
    uint32_t kind; /* a pel_sampling */
    double fraction;
};

#define NO_RUNG UINT32_MAX
#define NOT_GIVEN (-1.0)

struct options {
    const char *input, *out, *stats, *trace, *vs, *text;
    double sigma, radius; /* or NOT_GIVEN */
    pel_rect rect;        /* empty if not given */
    pel_color tint;       /* its alpha may be NOT_GIVEN */
    uint32_t style;       /* a pel_preset */
    double time_ms, step_ms;
    uint32_t frames; /* 0 leaves it to the command */
    uint32_t warmup;
    pel_format format; /* 0 leaves it to the command */
    uint32_t dither, transform, redraw, backend;
    struct sampling sampling;
    uint32_t motion_filter, effects;
    uint32_t rung;    /* a pel_rung to pin, or NO_RUNG */
    double budget_ms; /* 0 for none */
    uint32_t isa;     /* an index for pel_isa_name */
    uint32_t threads, buffers;
    uint32_t band; /* 0 for none */
    double scale;  /* 0 leaves it to the command */
    bool json, help, record, paused, reduce_motion;
    bool background_fields; /* no option: a window asks for it */
};

struct options options_default(void);

/* Applies a list of words, which ends with NULL and must outlive the options. The first word names
 * the command, and is passed over. */
bool options_parse(struct options *options, enum command command, char *const *words,
                   struct problem *problem);

/* What draws, such as "avx2, 1 thread" or "gles". */
void options_append_engine(GString *text, const struct options *options);

/* How many frames it takes to get from the options' time to `end_ms`, both included. */
double options_frames_until(const struct options *options, double end_ms);

#endif
