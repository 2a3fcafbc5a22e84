#include "tour.h"

#include "common/easing.h"

enum {
    SAMPLE_MS = 10, /* the touch screen's, and a divisor of every time here */
    FINGER_SIDE = 56,
    LINGER_MS = 160,
    BAR_Y = 1168,
    DECK_X = 72,
    PHOTOS_X = 154,
    GLASS_X = 236,
    WATCH_X = 318,
    BUTTON_X = 500,
    MENU_Y = 124,
    SLIDER_Y = 859,
    SWITCH_Y = 1074
};

/* The finger comes down, rests, moves, stays and lifts. */
struct gesture {
    int start_ms, rest_ms, move_ms, stay_ms;
    pel_point from, to;
    enum easing easing;
};

static const struct gesture whole_gestures[] = {
    {500, 40, 200, 0, {500, 700}, {90, 690}, EASING_IN},      /* fling to the last card */
    {1400, 40, 180, 0, {300, 800}, {310, 480}, EASING_IN},    /* throw it away */
    {2400, 90, 0, 0, {284, 620}, {284, 620}, EASING_LINEAR},  /* open its neighbour */
    {3200, 40, 560, 0, {284, 1215}, {310, 900}, EASING_EASE}, /* back to the deck */
    {4300, 160, 0, 0, {BUTTON_X, BAR_Y}, {BUTTON_X, BAR_Y}, EASING_LINEAR},
    {5000, 260, 420, 0, {DECK_X, BAR_Y}, {PHOTOS_X, BAR_Y}, EASING_IN_OUT},
    {6000, 40, 260, 0, {300, 980}, {290, 460}, EASING_IN}, /* scroll into the dark */
    {7300, 160, 0, 0, {512, MENU_Y}, {512, MENU_Y}, EASING_LINEAR},
    {8200, 200, 0, 0, {490, 364}, {490, 364}, EASING_LINEAR}, /* choose the last chapter */
    {9600, 120, 0, 0, {BUTTON_X, BAR_Y}, {BUTTON_X, BAR_Y}, EASING_LINEAR},
    {10900, 260, 360, 300, {PHOTOS_X, BAR_Y}, {WATCH_X, BAR_Y}, EASING_IN_OUT},
    {12200, 40, 500, 0, {470, 900}, {90, 890}, EASING_IN_OUT},  /* slide the covers */
    {13000, 60, 460, 0, {420, 230}, {330, 500}, EASING_IN_OUT}, /* wind the hands */
    {13600, 120, 0, 0, {BUTTON_X, BAR_Y}, {BUTTON_X, BAR_Y}, EASING_LINEAR},
    {14200, 90, 0, 0, {44, 900}, {44, 900}, EASING_LINEAR}, /* tap a cover in the stack */
    {14800, 120, 0, 0, {BUTTON_X, BAR_Y}, {BUTTON_X, BAR_Y}, EASING_LINEAR},
    {15500, 140, 0, 0, {GLASS_X, BAR_Y}, {GLASS_X, BAR_Y}, EASING_LINEAR},
    {16200, 160, 800, 0, {464, 216}, {270, 462}, EASING_IN_OUT},             /* merge the panes */
    {17400, 240, 460, 160, {432, SLIDER_Y}, {502, SLIDER_Y}, EASING_IN_OUT}, /* deepen them */
    {18400, 140, 0, 0, {196, SWITCH_Y}, {196, SWITCH_Y}, EASING_LINEAR}, /* turn the page dark */
    {19300, 60, 700, 0, {270, 462}, {464, 216}, EASING_IN_OUT},
    {20300, 200, 0, 0, {418, SWITCH_Y}, {418, SWITCH_Y}, EASING_LINEAR}, /* reset the sliders */
    {21000, 260, 360, 160, {234, SWITCH_Y}, {196, SWITCH_Y}, EASING_IN_OUT},
    {22100, 240, 420, 0, {GLASS_X, BAR_Y}, {DECK_X, BAR_Y}, EASING_IN_OUT},
    {23200, 40, 200, 0, {70, 700}, {480, 710}, EASING_IN},
};

/* Each page is entered once with the other's caches full, as it will be when this is repeated. */
static const struct gesture steady_gestures[] = {
    {100, 260, 300, 0, {DECK_X, BAR_Y}, {WATCH_X, BAR_Y}, EASING_IN_OUT},
    {1000, 40, 400, 0, {420, 900}, {150, 890}, EASING_IN_OUT},
    {1700, 40, 400, 0, {150, 900}, {420, 890}, EASING_IN_OUT},
    {2600, 90, 0, 0, {DECK_X, BAR_Y}, {DECK_X, BAR_Y}, EASING_LINEAR},
    {3200, 40, 500, 0, {480, 700}, {160, 690}, EASING_IN_OUT},
    {4300, 90, 0, 0, {284, 620}, {284, 620}, EASING_LINEAR},
    {4900, 40, 560, 0, {284, 1215}, {310, 900}, EASING_EASE},
    {6000, 40, 500, 0, {160, 700}, {480, 690}, EASING_IN_OUT},
    {7000, 260, 300, 0, {DECK_X, BAR_Y}, {WATCH_X, BAR_Y}, EASING_IN_OUT},
    {8000, 90, 0, 0, {DECK_X, BAR_Y}, {DECK_X, BAR_Y}, EASING_LINEAR},
};

const struct tour whole_tour = {whole_gestures, G_N_ELEMENTS(whole_gestures), 24400};
const struct tour steady_tour = {steady_gestures, G_N_ELEMENTS(steady_gestures), 8800};

pel_status guide_init(struct guide *guide, struct show *show) {
    *guide = (struct guide){.show = show};
    const pel_status status =
        pel_node_create(pel_scene_root(show->scene), PEL_NODE_RECT, &guide->disc);
    if (status == PEL_OK) {
        pel_node_set_radius(guide->disc, FINGER_SIDE);
        pel_node_set_color(guide->disc, (pel_color){1, 1, 1, 0.22F});
        pel_node_set_border(guide->disc, 2, (pel_color){1, 1, 1, 0.8F});
    }
    return status;
}

void guide_start(struct guide *guide, const struct tour *tour) {
    guide->start_ns += guide->tour ? (int64_t)guide->tour->duration_ms * NS_PER_MS : 0;
    guide->tour = tour;
    guide->sent_ms = 0;
}

/* The gesture that began last, or the first. */
static const struct gesture *gesture_at(const struct tour *tour, double time_ms) {
    const struct gesture *gesture = tour->gestures + tour->count - 1;
    while (gesture > tour->gestures && gesture->start_ms > time_ms) {
        gesture--;
    }
    return gesture;
}

static int end_ms(const struct gesture *gesture) {
    return gesture->start_ms + gesture->rest_ms + gesture->move_ms + gesture->stay_ms;
}

static pel_point point_at(const struct gesture *gesture, double time_ms) {
    const double moved_ms = time_ms - gesture->start_ms - gesture->rest_ms;
    const double progress = CLAMP(moved_ms / MAX(gesture->move_ms, 1), 0, 1);
    const float way = (float)ease(gesture->easing, progress);
    return (pel_point){gesture->from.x + (gesture->to.x - gesture->from.x) * way,
                       gesture->from.y + (gesture->to.y - gesture->from.y) * way};
}

static void send_sample(const struct guide *guide, int time_ms) {
    const struct gesture *gesture = gesture_at(guide->tour, time_ms);
    struct touch touch = {
        .phase = time_ms == gesture->start_ms ? TOUCH_DOWN : TOUCH_MOVE,
        .time_ns = guide->start_ns + (int64_t)time_ms * NS_PER_MS,
        .point = point_at(gesture, time_ms),
    };
    if (time_ms >= gesture->start_ms && time_ms <= end_ms(gesture)) {
        guide->show->touch(guide->show, touch);
    }
    if (time_ms == end_ms(gesture)) {
        touch.phase = TOUCH_UP;
        guide->show->touch(guide->show, touch);
    }
}

pel_status guide_advance(struct guide *guide, double time_ms) {
    while (guide->sent_ms + SAMPLE_MS <= time_ms) {
        guide->sent_ms += SAMPLE_MS;
        send_sample(guide, guide->sent_ms);
    }
    const struct gesture *gesture = gesture_at(guide->tour, time_ms);
    const pel_point point = point_at(gesture, time_ms);
    /* On the bar and the controls, the glass itself shows the finger. */
    const bool on_glass =
        point.y == BAR_Y || point.y == MENU_Y || point.y == SLIDER_Y || point.y == SWITCH_Y;
    const bool shown = time_ms >= gesture->start_ms && !on_glass;
    const double opacity = shown ? 1 - (time_ms - end_ms(gesture)) / LINGER_MS : 0;
    const pel_status status = pel_node_set_opacity(guide->disc, (float)opacity);
    const pel_rect disc = {point.x - FINGER_SIDE / 2.0F, point.y - FINGER_SIDE / 2.0F, FINGER_SIDE,
                           FINGER_SIDE};
    return status == PEL_OK ? pel_node_set_rect(guide->disc, disc) : status;
}
