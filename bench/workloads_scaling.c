/* The workloads that set Pellucid against itself: larger jobs, slow frames and two threads. */
#include "table.h"

/* Cost that grows with the job has a ratio of 1 for each unit of it, and a tenth is noise. */
#define LINEAR TARGET(1.1)
#define TEN(...)                                                                                   \
    {                                                                                              \
        "ten in turn", {                                                                           \
            __VA_ARGS__, .tenfold = true                                                           \
        }                                                                                          \
    }
#define GROWS(row, unit, base)                                                                     \
    {row ": time a " unit " over " base, COSTS, row, .per_work = true, NO_TARGET},                 \
        {"and over ten of those in turn", COSTS, row, "ten in turn", .per_work = true, LINEAR}, {  \
        "memory a " unit, COSTS, row, .figure = FIGURE_MEMORY, .per_work = true, LINEAR            \
    }

#define SCREEN(across, down) .width = (across), .height = (down), IN_8888
#define PIXELS(family, ...)                                                                        \
    &(family), .self_checked = true, .settings = {SCREEN(1216, 684), __VA_ARGS__},                 \
        .variants = {TEN(SCREEN(1216, 684), __VA_ARGS__),                                          \
                     {"3840x2160", {SCREEN(3840, 2160), __VA_ARGS__}},                             \
                     {"7680x4320", {SCREEN(7680, 4320), __VA_ARGS__}}},                            \
        .claims = {GROWS("3840x2160", "pixel", "1216x684's"),                                      \
                   GROWS("7680x4320", "pixel", "1216x684's")}

#define CROWD(what, many) SCREEN(3840, 2160), .from_damage = true, .crowd = (what), .count = (many)
#define MORE(what, unit, few, many)                                                                \
    &crowd_family, .self_checked = true, .settings = {CROWD(what, few)},                           \
        .variants = {TEN(CROWD(what, few)), {#many, {CROWD(what, many)}}},                         \
        .claims = {GROWS(#many, unit, #few "'s")}
#define RECTANGLES(what)                                                                           \
    &crowd_family, .self_checked = true, .settings = {CROWD(what, 20)},                            \
        .variants = {TEN(CROWD(what, 20)),                                                         \
                     {"200", {CROWD(what, 200)}},                                                  \
                     {"2000", {CROWD(what, 2000)}}},                                               \
        .claims = {GROWS("200", "box", "20's"),                                                    \
                   {"2000: time a box over 20's", COSTS, "2000", .per_work = true, TARGET(1.5)}}
#define AMONG(what, few, many)                                                                     \
    &crowd_family, .self_checked = true, .settings = {CROWD(what, few)},                           \
        .variants = {{#many, {CROWD(what, many), COUNTED}}},                                       \
        .claims = {{#many ": time over " #few "'s", COSTS, #many, TARGET(2)}}

#define TEN_TIMES(few, many, bound, ...)                                                           \
    &crowd_family, .self_checked = true, .settings = {__VA_ARGS__, .count = (few)},                \
        .variants = {{#many, {__VA_ARGS__, .count = (many)}}},                                     \
        .claims = {{#many ": time over " #few "'s", COSTS, #many, TARGET(bound)}}
#define FIRST_FRAME(what) SCREEN(3840, 2160), .crowd = (what), .event = EVENT_NEW_RENDERER

#define STAR(across, down, what)                                                                   \
    SCREEN((across) + 60, (down) + 40), .from_damage = true, .crowd = (what)
#define STARS(across, down)                                                                        \
    &crowd_family, .self_checked = true, .settings = {STAR(across, down, MOVING_STAR)},            \
        .variants = {{"appearing", {STAR(across, down, APPEARING_STAR)}},                          \
                     {"resizing", {STAR(across, down, RESIZING_STAR)}},                            \
                     {"in the background",                                                         \
                      {STAR(across, down, RESIZING_STAR), .background_fields = true}}},            \
        .claims = {{"appearing: time over moving", COSTS, "appearing", TARGET(2)},                 \
                   {"resizing: time with background_fields over without", COSTS,                   \
                    "in the background", "resizing", TARGET(0.5)}}

const struct workload growth_workloads[] = {
    {"growth", "pixels of a deck", PIXELS(deck_family, .drag = DRAG_NONE)},
    {"growth", "pixels of a blur", PIXELS(blur_family, .sigma = 16)},
    {"growth", "pixels of a pane", PIXELS(crowd_family, .crowd = LIVE_PANES)},
    {"growth", "moving nodes", &crowd_family, .self_checked = true,
     .settings = {CROWD(MOVING_RECTS, 1000), COUNTED},
     .variants = {{"10000", {CROWD(MOVING_RECTS, 10000)}}},
     .claims = {{"10000: time a node over 1000's", COSTS, "10000", .per_work = true, LINEAR},
                {"memory a node", COSTS, "10000", .figure = FIGURE_MEMORY, .per_work = true,
                 LINEAR}}},
    {"growth", "a sea of moving nodes",
     TEN_TIMES(9900, 99000, 15, SCREEN(3840, 2160), .from_damage = true, .crowd = MOVING_RECTS)},
    {"growth", "first frame of panes", TEN_TIMES(300, 3000, 15, FIRST_FRAME(SMALL_PANES))},
    {"growth", "first frame of shadows", TEN_TIMES(1000, 10000, 15, FIRST_FRAME(DISTINCT_SHADOWS))},
    {"growth", "rows that scroll",
     TEN_TIMES(9900, 99000, 1.5, PANEL, IN_8888, .from_damage = true, .crowd = SCROLLING_ROWS)},
    {"growth", "memory of plain rects", &crowd_family, .self_checked = true,
     .settings = {CROWD(STILL_RECTS, 9900)}, .variants = {{"99000", {CROWD(STILL_RECTS, 99000)}}},
     .claims = {{"bytes that each adds", AMOUNT, "99000", .figure = FIGURE_MEMORY, .per_work = true,
                 TARGET(400)}}},
    {"path", "a star of 512x256", STARS(512, 256)},
    {"path", "a star of 1000x720", STARS(1000, 720)},
    {"growth", "panes", MORE(LIVE_PANES, "pane", 6, 60)},
    {"growth", "cards", MORE(RESIZING_CARDS, "card", 20, 200)},
    {"growth", "damage of nodes", RECTANGLES(BLINKING_RECTS)},
    {"growth", "damage of a client", RECTANGLES(CLIENT_DAMAGE)},
    {"growth", "one among still nodes", AMONG(STILL_RECTS, 100, 10000)},
    {"growth", "one among still panes", AMONG(STILL_PANES, 6, 600)},
    {"growth", "sigma", &blur_family, .self_checked = true,
     .settings = {WINDOW, IN_8888, .sigma = 16},
     .variants = {{"160", {WINDOW, IN_8888, .sigma = 160}},
                  {"1000", {WINDOW, IN_8888, .sigma = 1000}}},
     .claims = {{"160: time over 16's", COSTS, "160", LINEAR},
                {"1000: time over 16's", COSTS, "1000", LINEAR}}},
    {0},
};

#define OVER_COLD(row, ...) {row ": time over cold", COSTS, row, __VA_ARGS__}
#define SLOW_VARIANTS(...)                                                                         \
    {"first", {__VA_ARGS__, .event = EVENT_NEW_RENDERER}},                                         \
        {"first, on new pages", {__VA_ARGS__, .event = EVENT_NEW_PAGES}},                          \
        {"appearance", {__VA_ARGS__, .event = EVENT_APPEARANCE}}, {                                \
        "eviction", {                                                                              \
            __VA_ARGS__, .event = EVENT_EVICTION                                                   \
        }                                                                                          \
    }
#define SLOW_CLAIMS                                                                                \
    OVER_COLD("first", TARGET(2)), OVER_COLD("first, on new pages", NO_TARGET),                    \
        {"its page faults", AMOUNT, "first, on new pages", .figure = FIGURE_FAULTS},               \
        OVER_COLD("appearance", TARGET(2)), OVER_COLD("eviction", TARGET(2))
#define SLOW_GLASS(...)                                                                            \
    &glass_family, .self_checked = true, .settings = {__VA_ARGS__, .event = EVENT_TRIM},           \
        .variants = {SLOW_VARIANTS(__VA_ARGS__),                                                   \
                     {"tier up", {__VA_ARGS__, .event = EVENT_TIER}},                              \
                     {"tier down", {__VA_ARGS__, .event = EVENT_TIER, .fraction = 0.25F}}},        \
        .claims = {SLOW_CLAIMS, OVER_COLD("tier up", TARGET(2)),                                   \
                   OVER_COLD("tier down", TARGET(2))}

const struct workload slow_workloads[] = {
    {"slow", "six-panes", SLOW_GLASS(GLASS(SIX_PANES))},
    {"slow", "playground", SLOW_GLASS(PRESET(PLAYGROUND, REGULAR))},
    {"slow", "deck-drag", &drag_family, .self_checked = true,
     .settings = {PANEL, IN_8888, .drag = DRAG_STILL, .event = EVENT_TRIM},
     .variants = {SLOW_VARIANTS(PANEL, IN_8888, .drag = DRAG_STILL)}, .claims = {SLOW_CLAIMS}},
    {0},
};

#define THREADS(...)                                                                               \
    &glass_family, .self_checked = true, .settings = {__VA_ARGS__},                                \
        .variants = {{"two threads", {__VA_ARGS__, .threads = 2}},                                 \
                     {"two renders", {__VA_ARGS__, .paired = true}}},                              \
        .claims = {{"speed-up of two threads", FASTER, "two threads", NO_TARGET},                  \
                   {"of two independent renders", FASTER, "two renders", .per_work = true},        \
                   {"the first over the second", FASTER, "two threads", "two renders",             \
                    .per_work = true, TARGET(0.92)}}

const struct workload thread_workloads[] = {
    {"threads", "six-panes", THREADS(GLASS(SIX_PANES))},
    {"threads", "playground", THREADS(PRESET(PLAYGROUND, REGULAR))},
    {0},
};
