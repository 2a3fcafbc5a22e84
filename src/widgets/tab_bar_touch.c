/* The tab bar's gestures and springs. */
#include "base/argument.h"
#include "base/number.h"
#include "base/sized.h"
#include "widgets/stretch.h"
#include "widgets/tab_bar.h"

static void aim_lens(pel_tab_bar *bar, int32_t tab, double added_speed) {
    struct tuning tuning = {bar->options.slide_ms, bar->options.damping, POSITION_TOLERANCE};
    struct pose from = tab_bar_pose(bar, &bar->position);
    from.speed += added_speed;
    pel_motion_launch(&bar->position, bar->now_ns, from, tab, tuning);
    bar->due = true;
}

static void aim_swell(pel_tab_bar *bar, struct motion *swell, bool swollen) {
    struct tuning tuning = {bar->options.swell_ms, bar->options.damping, SWELL_TOLERANCE};
    pel_motion_launch(swell, bar->now_ns, tab_bar_pose(bar, swell), swollen, tuning);
    bar->due = true;
}

void pel_tab_bar_settle(pel_tab_bar *bar) {
    bar->hold = HOLD_NONE;
    aim_lens(bar, bar->selected, 0);
    aim_swell(bar, &bar->swell, false);
    aim_swell(bar, &bar->button_swell, false);
}

static float along(const pel_tab_bar *bar, pel_point point) {
    return bar->upright ? point.y : point.x;
}

/* The speed of the lens's slide, and of the finger that drags it, in tabs per millisecond. */
static double speed_of_lens(const void *widget, int64_t time_ns) {
    const pel_tab_bar *bar = widget;
    if (pel_node_theme(bar->root, PEL_THEME_REDUCE_MOTION)) {
        return 0;
    }
    double slide = pel_motion_at(&bar->position, time_ns).speed;
    if (bar->hold != HOLD_DRAG) {
        return slide;
    }
    double drag = (double)along(bar, pel_finger_speed(&bar->finger, time_ns)) / bar->pitch;
    bool beyond = bar->position.target < 0 || bar->position.target > bar->options.count - 1;
    return slide + drag * (beyond ? bar->options.resistance : 1);
}

void pel_tab_bar_advance(pel_tab_bar *bar, int64_t time_ns) {
    pel_stretch_follow(&bar->stretch, bar->now_ns, time_ns, speed_of_lens, bar);
    bar->now_ns = time_ns > bar->now_ns ? time_ns : bar->now_ns;
}

static int32_t nearest_tab(const pel_tab_bar *bar, double position) {
    return round_int(clamp_double(position, 0, bar->options.count - 1));
}

static pel_point from_corner(const pel_tab_bar *bar, pel_point point) {
    pel_rect rect = pel_node_rect(bar->root);
    return (pel_point){point.x - rect.x, point.y - rect.y};
}

static enum hold hold_at(const pel_tab_bar *bar, pel_point point, float margin) {
    pel_rect rect = pel_node_rect(bar->root);
    pel_point local = from_corner(bar, point);
    if (local.x < -margin || local.x >= rect.width + margin || local.y < -margin ||
        local.y >= rect.height + margin) {
        return HOLD_NONE;
    }
    float divide = (bar->capsule_length + bar->length - bar->thickness) / 2 - margin;
    return bar->button && along(bar, local) >= divide ? HOLD_BUTTON : HOLD_TAB;
}

static void begin(pel_tab_bar *bar, enum hold hold, int32_t touch, struct sample sample) {
    const pel_tab_bar_options *options = &bar->options;
    bar->hold = hold;
    pel_finger_begin(&bar->finger, touch, sample, options->speed_window_ms, options->pause_ms);
    aim_swell(bar, hold == HOLD_BUTTON ? &bar->button_swell : &bar->swell, true);
    if (hold == HOLD_TAB) {
        float way = along(bar, from_corner(bar, sample.point)) - bar->inset;
        bar->held_tab = nearest_tab(bar, way / bar->pitch - 0.5);
        aim_lens(bar, bar->held_tab, 0);
    }
}

static bool follows(const pel_tab_bar *bar, int32_t touch) {
    return bar->hold != HOLD_NONE && bar->finger.touch == touch;
}

pel_status pel_tab_bar_touch_down(pel_tab_bar *bar, int64_t time_ns, int32_t touch, pel_point point,
                                  bool *taken) {
    pel_status status = bar ? pel_finger_accept(&point) : REFUSE_NULL(bar);
    if (status != PEL_OK) {
        return status;
    }
    enum hold hold = hold_at(bar, point, 0);
    bool second = bar->hold != HOLD_NONE && !follows(bar, touch);
    /* The same touch again means that its release was lost. */
    if (hold != HOLD_NONE || follows(bar, touch)) {
        pel_tab_bar_cancel(bar, time_ns);
    }
    if (hold != HOLD_NONE && !second) {
        begin(bar, hold, touch, (struct sample){time_ns, point});
    }
    if (taken) {
        *taken = hold != HOLD_NONE;
    }
    return PEL_OK;
}

pel_status pel_tab_bar_touch_move(pel_tab_bar *bar, int64_t time_ns, int32_t touch, pel_point point,
                                  bool *taken) {
    pel_status status = bar ? pel_finger_accept(&point) : REFUSE_NULL(bar);
    if (status == PEL_OK && taken) {
        *taken = follows(bar, touch);
    }
    if (status != PEL_OK || !follows(bar, touch)) {
        return status;
    }
    pel_tab_bar_advance(bar, time_ns);
    pel_finger_move(&bar->finger, (struct sample){time_ns, point});
    if (bar->hold == HOLD_BUTTON) {
        if (hold_at(bar, point, bar->options.slop) != HOLD_BUTTON) {
            pel_tab_bar_settle(bar);
        }
    } else if (bar->hold == HOLD_DRAG || finger_past(&bar->finger, bar->options.slop)) {
        /* Only the target moves: the lens tracks 1:1 while what is left of its slide dies away. */
        double position =
            bar->held_tab + (double)along(bar, finger_travel(&bar->finger)) / bar->pitch;
        bar->position.target = resist(position, bar->options.count - 1, bar->options.resistance);
        bar->hold = HOLD_DRAG;
        bar->due = true;
    }
    return PEL_OK;
}

pel_status pel_tab_bar_touch_up(pel_tab_bar *bar, int64_t time_ns, int32_t touch) {
    if (!bar || !follows(bar, touch)) {
        return bar ? PEL_OK : REFUSE_NULL(bar);
    }
    pel_tab_bar_advance(bar, time_ns);
    if (bar->hold == HOLD_BUTTON) {
        bar->presses++;
    } else if (bar->hold == HOLD_TAB) {
        bar->selected = bar->held_tab;
    } else {
        double speed = (double)along(bar, pel_finger_speed(&bar->finger, time_ns)) / bar->pitch;
        double reach = bar->position.target + speed * bar->options.fling_ms;
        bar->selected = nearest_tab(bar, reach);
        /* A fling at an end must not carry the lens out of the capsule. */
        bool beyond = reach < -0.5 || reach > bar->options.count - 0.5;
        aim_lens(bar, bar->selected, speed * (beyond ? bar->options.resistance : 1));
    }
    pel_tab_bar_settle(bar);
    return PEL_OK;
}

pel_status pel_tab_bar_select(pel_tab_bar *bar, int64_t time_ns, uint32_t index) {
    if (!bar || index >= bar->options.count) {
        return bar ? refuse("index", "is past the last tab") : REFUSE_NULL(bar);
    }
    pel_tab_bar_advance(bar, time_ns);
    bar->selected = (int32_t)index;
    pel_tab_bar_settle(bar);
    return PEL_OK;
}

pel_status pel_tab_bar_cancel(pel_tab_bar *bar, int64_t time_ns) {
    return pel_tab_bar_select(bar, time_ns, bar ? (uint32_t)bar->selected : 0);
}

bool pel_tab_bar_take_press(pel_tab_bar *bar) {
    if (!bar || bar->presses == 0) {
        return false;
    }
    bar->presses--;
    return true;
}

int64_t pel_tab_bar_next_due(const pel_tab_bar *bar) {
    return bar && bar->due ? PEL_DUE_NOW : PEL_DUE_NEVER;
}

pel_status pel_tab_bar_describe(const pel_tab_bar *bar, pel_tab_bar_state *out) {
    if (!bar) {
        return REFUSE_NULL(bar);
    }
    pel_tab_bar_state ours = {
        .count = bar->options.count,
        .selected = (uint32_t)bar->selected,
        .position = (float)tab_bar_pose(bar, &bar->position).value,
        .swell = (float)tab_bar_pose(bar, &bar->swell).value,
    };
    return pel_sized_write(out, &ours, sizeof ours);
}
