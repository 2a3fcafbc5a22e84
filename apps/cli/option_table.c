#include "option_table.h"

#include "common/style_lengths.h"

#include <pellucid/renderer.h>

enum {
    MOST_BUFFERS = 16,
    LONGEST_MS = 1000000000
};

const struct name redraw_names[] = {
    {"damage", REDRAW_DAMAGE},
    {"full", REDRAW_FULL},
    {"cold", REDRAW_COLD},
    {0},
};
const struct name backend_names[] = {{"cpu", BACKEND_CPU}, {"gles", BACKEND_GLES}, {0}};
const struct name rung_names[] = {
    {"full", PEL_RUNG_FULL},     {"costliest", PEL_RUNG_COSTLIEST}, {"sampling", PEL_RUNG_SAMPLING},
    {"optics", PEL_RUNG_OPTICS}, {"nearest", PEL_RUNG_NEAREST},     {"lean", PEL_RUNG_LEAN},
    {"frost", PEL_RUNG_FROST},   {"effects", PEL_RUNG_EFFECTS},     {0},
};
static const struct name switch_names[] = {{"on", true}, {"off", false}, {0}};

#define FIELD(member) .offset = offsetof(struct options, member)

const struct option_spec option_table[] = {
    {"--output", "OUT", "the file to write", WRITES, OPTION_PATH, FIELD(out), .short_name = "-o"},
    {"--sigma", "S", "of the Gaussian, in pixels (20 for 1920x1080, and in proportion)",
     COMMAND_BLUR, OPTION_REAL, FIELD(sigma), 0, LONGEST_STYLE_PIXELS},
    {"--rect", "X,Y,W,H", "where, in pixels from the top left", PHOTOS, OPTION_RECT, FIELD(rect)},
    {"--radius", "R", "of the corners, in pixels", PHOTOS, OPTION_REAL, FIELD(radius), 0,
     LARGEST_LENGTH},
    {"--style", "NAME", "regular, regular-dark, auto, clear, chrome, thick or lens", COMMAND_GLASS,
     OPTION_NAME, FIELD(style), .names = preset_names},
    {"--tint", "COLOR", "a colour to lay over it, such as '#00000066' or navy", PHOTOS,
     OPTION_COLOR, FIELD(tint)},
    {"--text", "TEXT", "plain text for the middle of the pane", COMMAND_GLASS, OPTION_TEXT,
     FIELD(text)},
    {"--scale", "S", "pixels per unit of the style's lengths (to suit the pane)", COMMAND_GLASS,
     OPTION_REAL, FIELD(scale), 0.1, 100},
    {"--time", "MS", "the scene's time in the first frame (0)", PLAYS, OPTION_REAL, FIELD(time_ms),
     -LONGEST_MS, LONGEST_MS},
    {"--frames", "N", "how many frames to draw", RUNS, OPTION_COUNT, FIELD(frames), 1, MOST_FRAMES},
    {"--step", "MS", "the time between frames (1000/60)", PLAYS, OPTION_REAL, FIELD(step_ms), 0,
     LONGEST_MS},
    {"--format", "F", "xrgb8888, argb8888, xbgr8888, abgr8888, rgb888, bgr888, rgb565, rgb565be",
     PLAYS, OPTION_NAME, FIELD(format), .names = format_names},
    {"--dither", "on|off", "ordered dither, for the 565 formats", PLAYS, OPTION_NAME, FIELD(dither),
     .names = switch_names},
    {"--transform", "T", "normal, 90, 180, 270, flipped, flipped-90, flipped-180, flipped-270",
     PLAYS, OPTION_NAME, FIELD(transform), .names = transform_names},
    {"--backend", "NAME", "what draws: cpu or gles", DRAWS, OPTION_NAME, FIELD(backend),
     .names = backend_names},
    {"--isa", "NAME", "a kernel set that `pellucid info` lists (the best)", COMPUTES, OPTION_ISA,
     FIELD(isa)},
    {"--threads", "N", "how many threads draw (1)", COMPUTES, OPTION_COUNT, FIELD(threads), 1,
     PEL_MAX_THREADS},
    {"--redraw", "HOW", "damage, full (every pixel) or cold (and no caches)", PLAYS, OPTION_NAME,
     FIELD(redraw), .names = redraw_names},
    {"--buffers", "N", "cycle through N targets (1)", PLAYS, OPTION_COUNT, FIELD(buffers), 1,
     MOST_BUFFERS},
    {"--band", "ROWS", "draw through a target of that many rows", PLAYS, OPTION_COUNT, FIELD(band),
     1, PEL_MAX_OUTPUT_SIDE},
    {"--sampling", "HOW", "adaptive, full or a fraction, for every pane (as the scene says)", PLAYS,
     OPTION_SAMPLING, FIELD(sampling), 0.000001, 1, sampling_names},
    {"--motion-filter", "F", "smooth or nearest, for images in motion", PLAYS, OPTION_NAME,
     FIELD(motion_filter), .names = filter_names},
    {"--effects", "on|off", "off draws panes as plain tinted surfaces", PLAYS, OPTION_NAME,
     FIELD(effects), .names = switch_names},
    {"--budget", "MS", "lower the quality when frames take longer", PLAYS, OPTION_REAL,
     FIELD(budget_ms), 0.000001, LONGEST_MS},
    {"--rung", "NAME",
     "pin a rung: full, costliest, sampling, optics, nearest, lean, frost, effects", PLAYS,
     OPTION_NAME, FIELD(rung), .names = rung_names},
    {"--stats", "FILE", "write one JSON object a frame", RUNS, OPTION_PATH, FIELD(stats)},
    {"--trace", "FILE", "write a trace that Perfetto opens", RUNS, OPTION_PATH, FIELD(trace)},
    {"--warmup", "N", "frames drawn first and not counted (10)", COMMAND_BENCH, OPTION_COUNT,
     FIELD(warmup), 0, MOST_FRAMES},
    {"--vs", "\"OPTIONS\"", "compare with a run that has these options as well, or another scene",
     COMMAND_BENCH, OPTION_TEXT, FIELD(vs)},
    {"--scale", "S", "pixels per unit; a window is made smaller if it would not fit", SHOWS,
     OPTION_REAL, FIELD(scale), 0.1, 8},
    {"--reduce-motion", NULL, "start with motion reduced", SHOWS, OPTION_FLAG,
     FIELD(reduce_motion)},
    {"--paused", NULL, "start paused", COMMAND_VIEW, OPTION_FLAG, FIELD(paused)},
    {"--record", NULL, "write files even if there is a display", COMMAND_DEMO, OPTION_FLAG,
     FIELD(record)},
    {"--json", NULL, "print JSON", COMMAND_BENCH | COMMAND_INFO | COMMAND_DEMO, OPTION_FLAG,
     FIELD(json)},
    {"--help", NULL, "print this help", LOADS | PHOTOS | COMMAND_INFO | COMMAND_DEMO, OPTION_FLAG,
     FIELD(help), .short_name = "-h"},
    {0},
};

const struct option_spec *option_named(enum command command, const char *name) {
    for (const struct option_spec *option = option_table; option->name; option++) {
        if (option->commands & command &&
            (g_str_equal(option->name, name) || g_strcmp0(option->short_name, name) == 0)) {
            return option;
        }
    }
    return NULL;
}

void option_choices(const struct option_spec *option, struct name choices[MOST_CHOICES + 1]) {
    uint32_t count = 0;
    for (; option->kind == OPTION_ISA && count < MOST_CHOICES && pel_isa_name(count); count++) {
        choices[count] = (struct name){pel_isa_name(count), count};
    }
    for (; option->names && count < MOST_CHOICES && option->names[count].text; count++) {
        choices[count] = option->names[count];
    }
    choices[count] = (struct name){0};
}

void options_describe(enum command command, GString *text) {
    for (const struct option_spec *option = option_table; option->name; option++) {
        if (option->commands & command) {
            char usage[64];
            g_snprintf(usage, sizeof usage, "%s%s%s %s",
                       option->short_name ? option->short_name : "", option->short_name ? ", " : "",
                       option->name, option->operand ? option->operand : "");
            g_string_append_printf(text, "  %-18s %s\n", usage, option->help);
        }
    }
}
