#include "gl_screen.h"

#define PANEL .width = 568, .height = 1232
#define PHONE .width = 1080, .height = 2400
#define WINDOW .width = 1080, .height = 720
#define IN_8888 .format = PEL_FORMAT_XRGB8888
#define IN_565 .format = PEL_FORMAT_RGB565
#define GLASS(what) PHONE, IN_8888, .arrangement = (what)
#define PRESET(what, name) GLASS(what), .scale = 3, .preset = PEL_PRESET_##name
#define DRESSED .card_shadows = true, .tab_bar = true
#define ON_GLES .back_end = (&gles_back_end)
#define QUARTER .fraction = 0.25F, .least_psnr = 30
#define RUNG(name, floor) .pinned = true, .rung = PEL_RUNG_##name, .least_psnr = (floor)
#define TIERS(...)                                                                                 \
    .settings = {__VA_ARGS__}, .ladder = true,                                                     \
    .baselines = {{"fraction 0.5", {__VA_ARGS__, .fraction = 0.5F}},                               \
                  {"fraction 0.25", {__VA_ARGS__, QUARTER}}}

const struct workload workloads[] = {
    {"deck-resize", "568x1232 8888", &deck_family, .settings = {PANEL, IN_8888}},
    {"deck-resize", "568x1232 565", &deck_family, .settings = {PANEL, IN_565}},
    {"deck-resize", "568x1232 groups", &deck_family,
     .settings = {PANEL, IN_8888, .grouped_cards = true},
     .baselines = {{"plain cards", {PANEL, IN_8888}}}},
    {"deck-resize", "1080x2400 8888", &deck_family, .settings = {PHONE, IN_8888}},
    {"deck-resize", "1080x2400 565", &deck_family, .settings = {PHONE, IN_565}},
    {"deck-resize", "1080x2400 groups", &deck_family,
     .settings = {PHONE, IN_8888, .grouped_cards = true},
     .baselines = {{"plain cards", {PHONE, IN_8888}}}},
    {"deck-drag", "568x1232 still", &drag_family, .settings = {PANEL, IN_8888, .drag = DRAG_STILL}},
    {"deck-drag", "568x1232 patched", &drag_family,
     .settings = {PANEL, IN_8888, .drag = DRAG_PATCHED}},
    {"deck-drag", "1080x2400 still", &drag_family,
     .settings = {PHONE, IN_8888, .drag = DRAG_STILL}},
    {"deck-drag", "1080x2400 patched", &drag_family,
     .settings = {PHONE, IN_8888, .drag = DRAG_PATCHED}},
    {"deck-rotated", "568x1232 565", &deck_family, .settings = {PANEL, IN_565, .turned = true}},
    {"touch", "deck drag 8888", &touch_deck_family, .settings = {PANEL, IN_8888},
     .baselines = {{"with shadows", {PANEL, IN_8888, .card_shadows = true}},
                   {"and the bar", {PANEL, IN_8888, DRESSED}}}},
    {"touch", "deck drag 565", &touch_deck_family, .settings = {PANEL, IN_565}},
    {"touch", "lens drag 8888", &touch_lens_family, .settings = {PANEL, IN_8888, DRESSED}},
    {"touch", "lens drag 565", &touch_lens_family, .settings = {PANEL, IN_565, DRESSED}},
    {"blur", "sigma 4", &blur_family, .settings = {WINDOW, IN_8888, .sigma = 4}},
    {"blur", "sigma 16", &blur_family, .settings = {WINDOW, IN_8888, .sigma = 16}},
    {"blur", "sigma 40", &blur_family, .settings = {WINDOW, IN_8888, .sigma = 40}},
    {"six-panes", "sigma 12", &six_panes_family, .settings = {GLASS(SIX_PANES)},
     .baselines = {{"regular", {GLASS(SIX_PANES), .preset = PEL_PRESET_REGULAR}},
                   {"clear", {GLASS(SIX_PANES), .preset = PEL_PRESET_CLEAR}},
                   {"regular, scale 3", {PRESET(SIX_PANES, REGULAR)}},
                   {"clear, scale 3", {PRESET(SIX_PANES, CLEAR)}}}},
    {"six-panes", "GLES on llvmpipe", &six_panes_gles_family,
     .settings = {GLASS(SIX_PANES), ON_GLES}},
    {"big-pane", "regular", &big_pane_family, .settings = {PRESET(BIG_PANE, REGULAR)}},
    {"big-pane", "clear", &big_pane_family, .settings = {PRESET(BIG_PANE, CLEAR)}},
    {"morph", "against six-panes", &glass_family, .settings = {GLASS(SIX_PANES)},
     .baselines = {{"length alone", {GLASS(SIX_PANES_STRETCHING)}},
                   {"size and radius", {GLASS(SIX_PANES_SWELLING)}}}},
    {"glass-list", "30 cards", &glass_family, .settings = {GLASS(GLASS_LIST)},
     .baselines = {{"six-panes", {GLASS(SIX_PANES)}}}},
    {"field", "1080x720", &field_family, .settings = {WINDOW, IN_8888}},
    {"playground", "regular", &glass_family, .settings = {PRESET(PLAYGROUND, REGULAR)},
     .baselines = {{"fraction 0.25", {PRESET(PLAYGROUND, REGULAR), QUARTER}}}},
    {"playground", "GLES on llvmpipe", &glass_family,
     .settings = {PRESET(PLAYGROUND, REGULAR), ON_GLES},
     .baselines = {{"fraction 0.25", {PRESET(PLAYGROUND, REGULAR), QUARTER, ON_GLES}}}},
    {"tiers", "regular", &glass_family, TIERS(PRESET(BIG_PANE, REGULAR))},
    {"tiers", "clear", &glass_family, TIERS(PRESET(BIG_PANE, CLEAR))},
    {"tiers", "chrome", &glass_family, TIERS(PRESET(BIG_PANE, CHROME))},
    {"tiers", "thick", &glass_family, TIERS(PRESET(BIG_PANE, THICK))},
    {"tiers", "blur of sigma 40", &blur_family, .settings = {WINDOW, IN_8888, .sigma = 40},
     .ladder = true,
     .baselines = {{"fraction 0.64", {WINDOW, IN_8888, .sigma = 40, .fraction = 0.64F}},
                   {"fraction 0.25", {WINDOW, IN_8888, .sigma = 40, QUARTER}}}},
    {"tiers", "rungs of thick", &glass_family, .settings = {PRESET(PLAYGROUND, THICK)},
     .ladder = true,
     .baselines = {{"costliest", {PRESET(PLAYGROUND, THICK), RUNG(COSTLIEST, 30)}},
                   {"sampling", {PRESET(PLAYGROUND, THICK), RUNG(SAMPLING, 30)}},
                   {"optics", {PRESET(PLAYGROUND, THICK), RUNG(OPTICS, 25)}},
                   {"effects", {PRESET(PLAYGROUND, THICK), RUNG(EFFECTS, NOT_JUDGED)}}}},
    {"motion", "568x1232 on scalar", &deck_family, .settings = {PANEL, IN_8888}, .ladder = true,
     .isa = "scalar",
     .baselines = {{"nearest",
                    {PANEL, IN_8888, .motion_filter = PEL_FILTER_NEAREST, .least_psnr = 20}}}},
    {"governor", "regular", &glass_family, .settings = {PRESET(PLAYGROUND, REGULAR)},
     .governed = true},
    {"governor", "thick", &glass_family, .settings = {PRESET(PLAYGROUND, THICK)}, .governed = true},
};

const size_t workload_count = COUNT_OF(workloads);
