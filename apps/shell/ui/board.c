#include "board.h"

#include "base/core.h"

#include <math.h>

static const pel_color accent_color = {0, 0.42F, 0.92F, 1};
static const pel_color alarm_color = {0.86F, 0.17F, 0.16F, 1};

void board_init(struct board *board, const struct widgets *widgets, pel_node *parent) {
    *board =
        (struct board){.widgets = widgets, .group = node_add(parent, PEL_NODE_GROUP), .held = -1};
}

static void empty_slot(struct slot *slot) {
    pel_control_destroy(slot->control);
    *slot = (struct slot){0};
}

void board_clear(struct board *board) {
    for (size_t i = 0; i < MOST_CONTROLS; i++) {
        empty_slot(&board->slots[i]);
    }
}

/* NULL if it is not shown, which every call on a control refuses. */
static pel_control *control_at(const struct board *board, int index) {
    return index >= 0 && index < MOST_CONTROLS ? board->slots[index].control : NULL;
}

void board_begin(struct board *board, int64_t now) {
    board->now = now;
    for (size_t i = 0; i < MOST_CONTROLS; i++) {
        board->slots[i].stated = false;
    }
}

void board_place(struct board *board, pel_point origin) {
    board->origin = origin;
    pel_node_set_rect(board->group, (pel_rect){origin.x, origin.y, 0, 0});
}

/* Makes the control, unless the last frame had it too. */
static pel_control *state_control(struct board *board, int index, pel_control_kind kind,
                                  float value) {
    struct slot *slot = &board->slots[index];
    if (!slot->control || slot->kind != kind) {
        const pel_control_options options = {sizeof options, .parent = board->group, .kind = kind,
                                             .steps = 100, .value = value};
        empty_slot(slot);
        slot->kind = kind;
        pel_control_create(board->widgets->labels->core->scene, &options, &slot->control);
    }
    slot->stated = true;
    pel_control_set_value(slot->control, board->now, value);
    return slot->control;
}

static void show_face(const struct widgets *widgets, pel_node *face, const struct button *button) {
    const pel_rect rect = {-button->rect.width / 2, -button->rect.height / 2, button->rect.width,
                           button->rect.height};
    const pel_color ink = button->on || button->alarming ? WHITE : ink_color(widgets->dark, 1);
    struct row row = row_begin(face);
    if (button->glyph != GLYPH_NONE) {
        const float side = roundf(rect.height * 4 / 9);
        glyph_show(widgets, &row, button->glyph, square_within(rect, side), ink);
    } else {
        const bool round = rect.width <= rect.height;
        label_show(widgets->labels, &row, rect, 1,
                   &(struct lettering){.text = button->text,
                                       .font = round ? "Bold 26" : "Semi-Bold 18",
                                       .unit = button->unit,
                                       .color = ink,
                                       .align = TEXT_MIDDLE});
    }
    row_end(&row);
}

void board_show_button(struct board *board, int index, const struct button *button) {
    pel_control *control =
        state_control(board, index, PEL_CONTROL_BUTTON, button->on || button->alarming ? 1 : 0);
    /* The sheet below is frosted already, so reading it again would cost time and show nothing. */
    pel_node_set_theme(pel_control_node(control, PEL_CONTROL_PART_ROOT), PEL_THEME_EFFECTS, false);
    pel_node_set_style(pel_control_node(control, PEL_CONTROL_PART_BUTTON),
                       board->widgets->button_style);
    pel_control_set_rect(control, button->rect);
    pel_control_set_accent(control, button->alarming ? alarm_color : accent_color);
    pel_control_set_focused(control, button->selected);
    pel_control_update(control, board->now);
    show_face(board->widgets, pel_control_node(control, PEL_CONTROL_PART_FACE), button);
}

void board_show_slider(struct board *board, int index, pel_rect rect, int percent, bool selected) {
    pel_control *control = state_control(board, index, PEL_CONTROL_SLIDER, (float)percent / 100);
    pel_control_set_rect(control, rect);
    pel_control_set_accent(control, accent_color);
    pel_control_set_focused(control, selected);
    pel_control_update(control, board->now);
}

void board_end(struct board *board) {
    for (size_t i = 0; i < MOST_CONTROLS; i++) {
        if (!board->slots[i].stated) {
            empty_slot(&board->slots[i]);
        }
    }
}

bool board_is_moving(const struct board *board) {
    for (size_t i = 0; i < MOST_CONTROLS; i++) {
        if (pel_control_next_due(board->slots[i].control) == PEL_DUE_NOW) {
            return true;
        }
    }
    return false;
}

static pel_point on_board(const struct board *board, pel_point point) {
    return placement_local((struct placement){board->origin, 1}, point);
}

void board_down(struct board *board, int index, pel_point point) {
    pel_control *control = control_at(board, index);
    const pel_rect rect = pel_node_rect(pel_control_node(control, PEL_CONTROL_PART_ROOT));
    point = on_board(board, point);
    point.x = CLAMP(point.x, rect.x, rect.x + rect.width - 1);
    point.y = CLAMP(point.y, rect.y, rect.y + rect.height - 1);
    board->held = index;
    pel_control_touch_down(control, time_now(), 0, point, NULL);
}

void board_move(struct board *board, pel_point point) {
    pel_control_touch_move(control_at(board, board->held), time_now(), 0, on_board(board, point),
                           NULL);
}

void board_up(struct board *board) {
    pel_control_touch_up(control_at(board, board->held), time_now(), 0);
    board->held = -1;
}

void board_cancel(struct board *board) {
    pel_control_cancel(control_at(board, board->held), time_now());
    board->held = -1;
}

void board_key(struct board *board, int index, pel_key key) {
    pel_control_press_key(control_at(board, index), time_now(), key, NULL);
}

void board_read_slider(struct board *board, int index, int *percent) {
    pel_control *control = control_at(board, index);
    pel_control_state state = {.struct_size = sizeof state};
    if (pel_control_take_change(control) && pel_control_describe(control, &state) == PEL_OK) {
        *percent = (int)lroundf(state.value * 100);
    }
}
