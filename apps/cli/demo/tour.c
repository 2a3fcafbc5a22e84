#include "tour.h"

#include "common/easing.h"

enum {
    SAMPLE_MS = 10, /* the touch screen's, and a divisor of every time here */
    FINGER_SIDE = 56,
    LINGER_MS = 160,
    BAR_Y = 1168,
    DECK_X = 82,
    PHOTOS_X = 184,
    GLASS_X = 287,
    BUTTON_X = 500
};

/* The finger comes down, rests, moves and lifts. */
static const struct gesture {
    int start_ms, rest_ms, move_ms;
    pel_point from, to;
    enum easing easing;
} gestures[] = {
    {500, 40, 200, {500, 700}, {90, 690}, EASING_IN},      /* fling to the last card */
    {1400, 40, 180, {300, 800}, {310, 480}, EASING_IN},    /* throw it away */
    {2400, 90, 0, {284, 620}, {284, 620}, EASING_LINEAR},  /* open its neighbour */
    {3200, 40, 560, {284, 1215}, {310, 900}, EASING_EASE}, /* back to the deck */
    {4300, 160, 0, {BUTTON_X, BAR_Y}, {BUTTON_X, BAR_Y}, EASING_LINEAR},
    {5000, 260, 420, {DECK_X, BAR_Y}, {PHOTOS_X, BAR_Y}, EASING_IN_OUT},
    {5900, 40, 260, {300, 950}, {290, 560}, EASING_IN},
    {7000, 120, 0, {BUTTON_X, BAR_Y}, {BUTTON_X, BAR_Y}, EASING_LINEAR},
    {7700, 140, 0, {GLASS_X, BAR_Y}, {GLASS_X, BAR_Y}, EASING_LINEAR},
    {8300, 160, 800, {464, 216}, {330, 420}, EASING_IN_OUT}, /* merge the panes */
    {9500, 60, 700, {330, 420}, {464, 216}, EASING_IN_OUT},
    {10500, 240, 620, {GLASS_X, BAR_Y}, {DECK_X, BAR_Y}, EASING_IN_OUT},
    {11600, 40, 200, {70, 700}, {480, 710}, EASING_IN},
};

pel_status tour_add_finger(struct show *show, pel_node **out) {
    const pel_status status = pel_node_create(pel_scene_root(show->scene), PEL_NODE_RECT, out);
    if (status == PEL_OK) {
        pel_node_set_radius(*out, FINGER_SIDE);
        pel_node_set_color(*out, (pel_color){1, 1, 1, 0.22F});
        pel_node_set_border(*out, 2, (pel_color){1, 1, 1, 0.8F});
    }
    return status;
}

/* The gesture that began last, or the first. */
static const struct gesture *gesture_at(double time_ms) {
    const struct gesture *gesture = gestures + G_N_ELEMENTS(gestures) - 1;
    while (gesture > gestures && gesture->start_ms > time_ms) {
        gesture--;
    }
    return gesture;
}

static int end_ms(const struct gesture *gesture) {
    return gesture->start_ms + gesture->rest_ms + gesture->move_ms;
}

static pel_point point_at(const struct gesture *gesture, double time_ms) {
    const double moved_ms = time_ms - gesture->start_ms - gesture->rest_ms;
    const double progress = CLAMP(moved_ms / MAX(gesture->move_ms, 1), 0, 1);
    const float way = (float)ease(gesture->easing, progress);
    return (pel_point){gesture->from.x + (gesture->to.x - gesture->from.x) * way,
                       gesture->from.y + (gesture->to.y - gesture->from.y) * way};
}

static void send_sample(struct show *show, int64_t time_ns) {
    const int time_ms = (int)(time_ns / NS_PER_MS % TOUR_MS);
    const struct gesture *gesture = gesture_at(time_ms);
    struct touch touch = {time_ms == gesture->start_ms ? TOUCH_DOWN : TOUCH_MOVE, 0, time_ns,
                          point_at(gesture, time_ms)};
    if (time_ms >= gesture->start_ms && time_ms <= end_ms(gesture)) {
        show->touch(show, touch);
    }
    if (time_ms == end_ms(gesture)) {
        touch.phase = TOUCH_UP;
        show->touch(show, touch);
    }
}

pel_status tour_play(struct show *show, pel_node *finger, int64_t from_ns, int64_t to_ns) {
    const int64_t sample_ns = (int64_t)SAMPLE_MS * NS_PER_MS;
    for (int64_t sample = from_ns / sample_ns + 1; sample <= to_ns / sample_ns; sample++) {
        send_sample(show, sample * sample_ns);
    }
    const double time_ms = (double)(to_ns % ((int64_t)TOUR_MS * NS_PER_MS)) / NS_PER_MS;
    const struct gesture *gesture = gesture_at(time_ms);
    const pel_point point = point_at(gesture, time_ms);
    const double left =
        time_ms < gesture->start_ms ? 0 : 1 - (time_ms - end_ms(gesture)) / LINGER_MS;
    /* On the bar, the lens itself shows the finger. */
    const pel_status status = pel_node_set_opacity(finger, point.y == BAR_Y ? 0 : (float)left);
    const pel_rect disc = {point.x - FINGER_SIDE / 2.0F, point.y - FINGER_SIDE / 2.0F, FINGER_SIDE,
                           FINGER_SIDE};
    return status == PEL_OK ? pel_node_set_rect(finger, disc) : status;
}
