/* A finger on the interface: what it is on, and whether it taps or drags. */
#include "ui.h"

#include <math.h>

enum {
    SLOP = 12
};

void ui_list_controls(const struct ui *ui, enum part part, GArray *controls) {
    static void (*const listers[])(const struct ui *, GArray *) = {
        [PART_DOCK] = dock_list,         [PART_ALERT] = alert_list,
        [PART_LAUNCHER] = launcher_list, [PART_STATUS_BAR] = status_bar_list,
        [PART_SHADE] = shade_list,
    };
    if (part != PART_NONE && !ui->clients->lock.locked) {
        listers[part](ui, controls);
    }
}

static int control_at(const struct ui *ui, enum part part, pel_point point) {
    g_autoptr(GArray) controls = g_array_new(false, false, sizeof(struct control));
    ui_list_controls(ui, part, controls);
    for (guint i = 0; i < controls->len; i++) {
        const struct control *control = &g_array_index(controls, struct control, i);
        if (rect_holds(control->rect, point)) {
            return control->index;
        }
    }
    return -1;
}

enum part ui_part_at(const struct ui *ui, pel_point point) {
    if (ui->clients->lock.locked) {
        return PART_NONE;
    }
    if (ui->shade.open) {
        return PART_SHADE;
    }
    if (status_bar_is_shown(ui) && point.y < STATUS_BAR_HEIGHT) {
        return PART_STATUS_BAR;
    }
    if (ui->launcher.open) {
        return PART_LAUNCHER;
    }
    if (rect_holds(alert_rect(ui), point)) {
        return PART_ALERT;
    }
    return control_at(ui, PART_DOCK, point) >= 0 ? PART_DOCK : PART_NONE;
}

void ui_down(struct ui *ui, enum part part, pel_point point) {
    struct grip *grip = &ui->grip;
    *grip = (struct grip){.part = part, .control = control_at(ui, part, point), .start = point};
    /* The rest of the bar is the shade's handle. */
    if (part == PART_STATUS_BAR && grip->control < 0) {
        grip->part = PART_SHADE;
    }
    board_down(&ui->boards[grip->part], grip->control, point);
    if (grip->part == PART_SHADE || grip->part == PART_LAUNCHER) {
        pel_spring *spring = grip->part == PART_SHADE ? ui->shade.spring : ui->launcher.scroll;
        grip->start_value = pel_spring_value(spring, time_now());
        pel_spring_jump(spring, grip->start_value);
    }
}

void ui_move(struct ui *ui, int64_t time, pel_point point) {
    struct grip *grip = &ui->grip;
    grip->dragged =
        grip->dragged || hypotf(point.x - grip->start.x, point.y - grip->start.y) > SLOP;
    board_move(&ui->boards[grip->part], point);
    if (grip->dragged && grip->part == PART_SHADE) {
        shade_drag(ui, point);
    } else if (grip->dragged && grip->part == PART_LAUNCHER) {
        launcher_drag(ui, time, point);
    }
}

void ui_up(struct ui *ui, int64_t time, pel_point point) {
    const struct grip grip = ui->grip;
    const bool on_control = grip.control >= 0 && control_at(ui, grip.part, point) == grip.control;
    board_up(&ui->boards[grip.part]);
    if (grip.part == PART_SHADE && (grip.dragged || !on_control)) {
        shade_release(ui, point);
    } else if (grip.part == PART_SHADE) {
        shade_set_open(ui, true);
        shade_press(ui, grip.control);
    } else if (grip.part == PART_LAUNCHER) {
        launcher_release(ui, time);
        if (on_control && !grip.dragged) {
            launcher_press(ui, grip.control);
        }
    } else if (on_control && grip.part == PART_DOCK) {
        dock_press(ui, grip.control);
    } else if (on_control && grip.part == PART_ALERT) {
        alert_press(ui, grip.control);
    } else if (on_control) {
        ui_act(ui, ACTION_KEYBOARD);
    }
    ui->grip = (struct grip){0};
}

void ui_cancel(struct ui *ui) {
    const enum part part = ui->grip.part;
    ui->grip = (struct grip){0};
    board_cancel(&ui->boards[part]);
    if (part == PART_SHADE) {
        shade_set_open(ui, ui->shade.open);
    } else if (part == PART_LAUNCHER) {
        launcher_scroll(ui, 0);
    }
}

bool ui_is_pressed(const struct ui *ui, enum part part, int control) {
    return ui->grip.part == part && ui->grip.control == control && !ui->grip.dragged;
}
