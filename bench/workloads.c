/* The workloads that race peers, and those that weigh features and tiers. */
#include "gl_screen.h"
#include "table.h"

#define DRESSED .card_shadows = true, .tab_bar = true
#define ON_GLES .back_end = (&gles_back_end)
#define QUARTER .fraction = 0.25F, .least_psnr = 30
#define RUNG(name, floor) .pinned = true, .rung = PEL_RUNG_##name, .least_psnr = (floor)

#define PIXMAN .peers = {&pixman_bilinear, &pixman_nearest, &pixman_naive}
#define PIXMAN_565 .peers = {&pixman_bilinear, &pixman_direct, &pixman_nearest, &pixman_naive}
#define SMALL_DECK BEATS("pixman bilinear", TARGET(2.5)), BEATS("pixman nearest", TARGET(1.2))
#define LARGE_DECK BEATS("pixman bilinear", TARGET(2))
#define GROUPS {"time over plain cards'", COSTS, .against = "plain cards", TARGET(1.15)}
#define DRAG(...)                                                                                  \
    &drag_family, .settings = {IN_8888, __VA_ARGS__}, .peers = {&pixman_bilinear, &pixman_cached}, \
        .claims = {BEATS("pixman bilinear", TARGET(3.5)), BEATS("pixman cached", TARGET(1))}
#define BLUR(speed, ...)                                                                           \
    &blur_family, .settings = {WINDOW, IN_8888, __VA_ARGS__},                                      \
        .peers = {&opencv_blur, &blur_in_place},                                                   \
        .claims = {BEATS("OpenCV pyramid", TARGET(speed)),                                         \
                   {"pel_blur's time over the scene's", COSTS, "pel_blur in place", TARGET(1.2)}}
#define PANES &glass_family, .net = true
#define OVER_PLAIN(row, bound) {row ": time over six-panes'", COSTS, row, TARGET(bound)}
#define QUARTER_COSTS(time, memory)                                                                \
    {"time at 0.25 over full", COSTS, "fraction 0.25", TARGET(time)}, {                            \
        "layers at 0.25 over full", COSTS, "fraction 0.25", .figure = FIGURE_LAYERS,               \
            TARGET(memory)                                                                         \
    }
#define POSED(how, over_pixman)                                                                    \
    &posed_family, .settings = {1080, 1080, IN_8888, .pose = POSE_##how, COUNTED},                 \
        .peers = {&opencv_warp, &pixman_warp},                                                     \
        .claims = {BEATS("OpenCV warp", TARGET(2.5)),                                              \
                   BEATS("pixman bilinear", TARGET(over_pixman))}
#define POSED_PANES(what, name)                                                                    \
    PANES, .self_checked = true, .settings = {PRESET(what, name)},                                 \
        .variants = {{"turned", {PRESET(what, name), .pose = POSE_TURNED}},                        \
                     {"tilted", {PRESET(what, name), .pose = POSE_TILTED}}},                       \
        .claims = {{"turned: time over upright", COSTS, "turned", TARGET(4)},                      \
                   {"tilted: time over upright", COSTS, "tilted", TARGET(4)}}
#define SHEET(width, height)                                                                       \
    &crowd_family, .self_checked = true, .settings = {width, height, IN_8888, .crowd = VIDEO_SHEET}
#define FROST_COSTS {"time of frost over full", COSTS, "frost", TARGET(0.45)}

static const struct workload peer_workloads[] = {
    {"deck-resize", "568x1232 8888", &deck_family, .settings = {PANEL, IN_8888, COUNTED}, PIXMAN,
     .claims = {SMALL_DECK, BEATS("pixman naive", NO_TARGET)}},
    {"deck-resize", "568x1232 565", &deck_family, .settings = {PANEL, IN_565}, PIXMAN_565,
     .claims = {SMALL_DECK, BEATS("pixman direct", NO_TARGET)}},
    {"deck-resize", "568x1232 groups", &deck_family,
     .settings = {PANEL, IN_8888, .grouped_cards = true, COUNTED}, .peers = {&pixman_bilinear},
     .variants = {{"plain cards", {PANEL, IN_8888}}},
     .claims = {BEATS("pixman bilinear", NO_TARGET), GROUPS}},
    {"deck-resize", "1080x2400 8888", &deck_family, .settings = {PHONE, IN_8888}, PIXMAN,
     .claims = {LARGE_DECK}},
    {"deck-resize", "1080x2400 565", &deck_family, .settings = {PHONE, IN_565}, PIXMAN_565,
     .claims = {LARGE_DECK}},
    {"deck-resize", "1080x2400 groups", &deck_family,
     .settings = {PHONE, IN_8888, .grouped_cards = true}, .peers = {&pixman_bilinear},
     .variants = {{"plain cards", {PHONE, IN_8888}}},
     .claims = {BEATS("pixman bilinear", NO_TARGET), GROUPS}},
    {"deck-drag", "568x1232 still", DRAG(PANEL, .drag = DRAG_STILL)},
    {"deck-drag", "568x1232 patched", DRAG(PANEL, .drag = DRAG_PATCHED, COUNTED)},
    {"deck-drag", "1080x2400 still", DRAG(PHONE, .drag = DRAG_STILL)},
    {"deck-drag", "1080x2400 patched", DRAG(PHONE, .drag = DRAG_PATCHED)},
    {"deck-rotated", "568x1232 565", &deck_family,
     .settings = {PANEL, IN_565, .turned = true, COUNTED}, PIXMAN_565,
     .claims = {BEATS("pixman bilinear", TARGET(3))}},
    {"scale", "568x1232 to 0.8", &scale_family, .settings = {PANEL, IN_8888, .from_damage = true},
     .peers = {&libyuv_scale}, .claims = {BEATS("libyuv ARGBScale", TARGET(2))}},
    {"shrink", "1920x1080 to a third", &shrink_family,
     .settings = {1920, 1080, IN_8888, .from_damage = true, COUNTED},
     .peers = {&opencv_area, &opencv_halving},
     .claims = {BEATS("OpenCV INTER_AREA", TARGET(3.5)), BEATS("OpenCV in two steps", NO_TARGET)}},
    {"video", "1080p NV12 at 720p", &video_family, .settings = {1280, 720, IN_8888, COUNTED},
     .peers = {&libyuv_then_pellucid, &libyuv_alone},
     .claims = {BEATS("libyuv, then pellucid", TARGET(1.3)), BEATS("libyuv alone", NO_TARGET)}},
    {"video", "1080p NV12 unscaled", &video_family, .settings = {1920, 1080, IN_8888},
     .peers = {&libyuv_alone}, .claims = {BEATS("libyuv alone", NO_TARGET)}},
    {"posed", "turned picture", POSED(TURNED, 6)},
    {"posed", "tilted picture", POSED(TILTED, 10)},
    {"posed", "six regular panes", POSED_PANES(SIX_PANES, REGULAR)},
    {"posed", "big clear pane", POSED_PANES(BIG_PANE, CLEAR)},
    {"posed", "big chrome pane", POSED_PANES(BIG_PANE, CHROME)},
    {"blur", "sigma 4", BLUR(4.5, .sigma = 4, COUNTED)},
    {"blur", "sigma 16", BLUR(4, .sigma = 16, COUNTED)},
    {"blur", "sigma 40", BLUR(4, .sigma = 40)},
    {"six-panes", "sigma 12", PANES, .settings = {GLASS(SIX_PANES), COUNTED},
     .peers = {&opencv_glass, &shader_glass},
     .variants = {{"regular", {GLASS(SIX_PANES), .preset = PEL_PRESET_REGULAR}},
                  {"clear", {GLASS(SIX_PANES), .preset = PEL_PRESET_CLEAR}},
                  {"regular, scale 3", {PRESET(SIX_PANES, REGULAR)}},
                  {"clear, scale 3", {PRESET(SIX_PANES, CLEAR)}}},
     .claims = {PASSES(8), BEATS("OpenCV blur and remap", NO_TARGET),
                BEATS("shader on llvmpipe", NO_TARGET), OVER_PLAIN("regular", 1.5),
                OVER_PLAIN("clear", 1.5), OVER_PLAIN("regular, scale 3", 1.5),
                OVER_PLAIN("clear, scale 3", 1.5)}},
    {"sheet", "over 1080p video", SHEET(1920, 1080), .claims = {PASSES(7)}},
    {"sheet", "over 4K video", SHEET(3840, 2160),
     .claims = {PASSES(7), {"MB held", AMOUNT, .figure = FIGURE_MEMORY, .unit = 1e6, TARGET(12)}}},
    {"big-pane", "regular", PANES, .settings = {PRESET(BIG_PANE, REGULAR), COUNTED},
     .claims = {PASSES(6)}},
    {"big-pane", "clear", PANES, .settings = {PRESET(BIG_PANE, CLEAR), COUNTED},
     .claims = {PASSES(6)}},
    {"morph", "against six-panes", PANES, .settings = {GLASS(SIX_PANES)},
     .variants = {{"length alone", {GLASS(SIX_PANES_STRETCHING)}},
                  {"size and radius", {GLASS(SIX_PANES_SWELLING), COUNTED}}},
     .claims = {OVER_PLAIN("length alone", 2), OVER_PLAIN("size and radius", 2)}},
    {"glass-list", "30 cards", PANES, .settings = {GLASS(GLASS_LIST)},
     .variants = {{"six-panes", {GLASS(SIX_PANES)}}},
     .claims = {{"time a pixel over six-panes'", COSTS, .against = "six-panes", .per_work = true,
                 TARGET(1.3)},
                {"pixels blurred once warm", AMOUNT, .figure = FIGURE_BLURRED, TARGET(0)}}},
    {"field", "1080x720", &field_family, .settings = {WINDOW, IN_8888, .band = 360},
     .peers = {&opencv_distance},
     .variants = {{"24 px deep", {WINDOW, IN_8888, .band = 24, COUNTED}}},
     .claims = {BEATS("OpenCV exact transform", TARGET(4)),
                {"the same, only 24 px deep", FASTER, "24 px deep", "OpenCV exact transform",
                 TARGET(4)}}},
    {0},
};

#define SKETCH(what, side)                                                                         \
    &path_family, .settings = {side, side, IN_8888, .sketch = SKETCH_##what, .from_damage = true}, \
        .peers = {&cairo_paths}, .claims = {BEATS("cairo", TARGET(1))}

static const struct workload path_workloads[] = {
    {"sketch", "gauge", SKETCH(GAUGE, 466)},
    {"sketch", "spinner", SKETCH(SPINNER, 466)},
    {"sketch", "hand", SKETCH(HAND, 466)},
    {"sketch", "chart", SKETCH(CHART, 466)},
    {"sketch", "blob", SKETCH(BLOB, 466)},
    {"sketch", "icon", SKETCH(ICON, 48)},
    {0},
};

static const struct workload gles_workloads[] = {
    {"six-panes", "GLES on llvmpipe", PANES, .settings = {GLASS(SIX_PANES), ON_GLES},
     .peers = {&shader_glass}, .claims = {BEATS("shader on llvmpipe", NO_TARGET)}},
    {"playground", "GLES on llvmpipe", PANES, .settings = {PRESET(PLAYGROUND, REGULAR), ON_GLES},
     .variants = {{"fraction 0.25", {PRESET(PLAYGROUND, REGULAR), QUARTER, ON_GLES}},
                  {"frost", {PRESET(PLAYGROUND, REGULAR), RUNG(FROST, NOT_JUDGED), ON_GLES}}},
     .claims = {QUARTER_COSTS(0.6, 0.69), FROST_COSTS}},
    {0},
};

#define TOUCH(what, ...)                                                                           \
    &touch_##what##_family, .self_checked = true, .settings = {PANEL, __VA_ARGS__},                \
        .peers = {&pixman_bilinear}
#define SHARE(label, row) {label, COSTS, row, "pixman bilinear", NO_TARGET}
#define PLAIN_SHARE SHARE("time over pixman's deck", NULL)

static const struct workload touch_workloads[] = {
    {"touch", "deck drag 8888", TOUCH(deck, IN_8888),
     .variants = {{"with shadows", {PANEL, IN_8888, .card_shadows = true}},
                  {"and the bar", {PANEL, IN_8888, DRESSED, COUNTED}}},
     .claims = {PLAIN_SHARE, SHARE("the same, with shadows", "with shadows"),
                SHARE("and a tab bar over those", "and the bar")}},
    {"touch", "deck drag 565", TOUCH(deck, IN_565), .claims = {PLAIN_SHARE}},
    {"touch", "lens drag 8888", TOUCH(lens, IN_8888, DRESSED), .claims = {PLAIN_SHARE}},
    {"touch", "lens drag 565", TOUCH(lens, IN_565, DRESSED), .claims = {PLAIN_SHARE}},
    {0},
};

#define OVER_FULL(row) {row ": time over full", COSTS, row, NO_TARGET}
#define TIERS(preset)                                                                              \
    PANES, .ladder = true, .settings = {PRESET(PLAYGROUND, preset)},                               \
        .variants = {{"fraction 0.25",                                                             \
                      {PRESET(PLAYGROUND, preset), .fraction = 0.25F, .least_psnr = 20}},          \
                     {"frost", {PRESET(PLAYGROUND, preset), RUNG(FROST, NOT_JUDGED)}},             \
                     {"effects", {PRESET(PLAYGROUND, preset), RUNG(EFFECTS, NOT_JUDGED)}}},        \
        .claims = {QUARTER_COSTS(0.67, 0.69), FROST_COSTS, OVER_FULL("effects")}

static const struct workload tier_workloads[] = {
    {"tiers", "regular", TIERS(REGULAR)},
    {"tiers", "clear", TIERS(CLEAR)},
    {"tiers", "chrome", TIERS(CHROME)},
    {"tiers", "thick", TIERS(THICK)},
    {"tiers", "lens", TIERS(LENS)},
    {"tiers", "blur of sigma 40", &blur_family, .ladder = true,
     .settings = {WINDOW, IN_8888, .sigma = 40},
     .variants = {{"fraction 0.64", {WINDOW, IN_8888, .sigma = 40, .fraction = 0.64F}},
                  {"fraction 0.25", {WINDOW, IN_8888, .sigma = 40, QUARTER}}},
     .claims = {OVER_FULL("fraction 0.25")}},
    {"tiers", "rungs of thick", PANES, .ladder = true, .settings = {PRESET(PLAYGROUND, THICK)},
     .variants = {{"costliest", {PRESET(PLAYGROUND, THICK), RUNG(COSTLIEST, 30)}},
                  {"sampling", {PRESET(PLAYGROUND, THICK), RUNG(SAMPLING, 30)}},
                  {"optics", {PRESET(PLAYGROUND, THICK), RUNG(OPTICS, 25)}}},
     .claims = {OVER_FULL("costliest"), OVER_FULL("sampling"), OVER_FULL("optics")}},
    {"motion", "568x1232 on scalar", &deck_family, .ladder = true, .isa = "scalar",
     .settings = {PANEL, IN_8888},
     .variants = {{"nearest",
                   {PANEL, IN_8888, .motion_filter = PEL_FILTER_NEAREST, .least_psnr = 20}}},
     .claims = {OVER_FULL("nearest")}},
    {"governor", "regular", &glass_family, .governed = true,
     .settings = {PRESET(PLAYGROUND, REGULAR)}},
    {"governor", "clear", &glass_family, .governed = true, .settings = {PRESET(PLAYGROUND, CLEAR)}},
    {"governor", "thick", &glass_family, .governed = true, .settings = {PRESET(PLAYGROUND, THICK)}},
    {0},
};

const struct workload *const suites[] = {
    peer_workloads,   growth_workloads, slow_workloads,
    thread_workloads, tier_workloads,   touch_workloads,
    path_workloads,   gles_workloads,   NULL,
};
