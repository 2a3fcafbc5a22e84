/* A sheet of glass pulled from the top, with the date and a few switches. */
#include "shell.h"

#include <math.h>

enum {
    MARGIN = 10,
    WIDEST = 548,
    HEIGHT = 420,
    COLUMNS = 3,
    FIRST_ROW = 152,
    ROW_PITCH = 120,
    DISC_SIDE = 72,
    GLYPH_SIDE = 32,
    SLOP = 12,
    DECISIVE_DRAG = 60
};

enum button {
    BUTTON_WINDOWS,
    BUTTON_PRIVATE,
    BUTTON_ROTATE,
    BUTTON_DARK,
    BUTTON_GLASS,
    BUTTON_MOTION
};

static const struct {
    const char *name, *outline;
} looks[SHADE_BUTTONS] = {
    {"Windows",
     "M9 3h6a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2z"
     "M1 5h2a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H1zM23 5v14h-2a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2z"},
    {"Private", "M7 10V7a5 5 0 0 1 10 0v3a2.5 2.5 0 0 1 2.5 2.5v7A2.5 2.5 0 0 1 17 22H7"
                "a2.5 2.5 0 0 1-2.5-2.5v-7A2.5 2.5 0 0 1 7 10zM9.2 10h5.6V7a2.8 2.8 0 0 0-5.6 0z"},
    {"Rotate", "M12 4.5a8.5 8.5 0 1 1-8.5 8.5h2.6a5.9 5.9 0 1 0 5.9-5.9v3.2L6.5 5.8 12 1.3z"},
    {"Dark", "M10.5 2.5A9.6 9.6 0 1 0 21.5 13.5 8 8 0 0 1 10.5 2.5z"},
    {"Glass", "M12 1.5c3 4.5 7.5 8.5 7.5 13a7.5 7.5 0 0 1-15 0C4.5 10 9 6 12 1.5z"},
    {"Motion", "M3 5l10 7-10 7zM13 5l10 7-10 7z"},
};

bool shade_init(struct shell *shell) {
    struct shade *shade = &shell->chrome.shade;
    shade->selected = -1;
    shade->sheet = node_add(shell->levels[LEVEL_SHADE], PEL_NODE_GROUP);
    shade->glass = node_add(shade->sheet, PEL_NODE_GLASS);
    shade->handle = node_add(shade->sheet, PEL_NODE_RECT);
    pel_style_create(shell->scene, PEL_PRESET_REGULAR, &shade->style);
    pel_style_set_number(shade->style, PEL_STYLE_BLUR, 10);
    pel_style_set_number(shade->style, PEL_STYLE_BAND, 28);
    pel_style_set_number(shade->style, PEL_STYLE_DEPTH, 36);
    pel_node_set_style(shade->glass, shade->style);
    pel_node_set_radius(shade->glass, 40);
    pel_node_set_radius(shade->handle, 3);
    for (size_t i = 0; i < SHADE_BUTTONS; i++) {
        shade->buttons[i].disc = node_add(shade->sheet, PEL_NODE_RECT);
        shade->buttons[i].glyph = glyph_add(shell, shade->sheet, looks[i].outline);
        pel_node_set_radius(shade->buttons[i].disc, DISC_SIDE);
    }
    const pel_spring_options options = {
        .struct_size = sizeof options, .duration_ms = 360, .tolerance = 0.5F / HEIGHT};
    return pel_spring_create(&options, &shade->spring) == PEL_OK;
}

/* Below 1 on a panel too low for the sheet. */
static float sheet_scale(const struct shell *shell) {
    return fminf(1, shell->panel.height / (HEIGHT + 2 * MARGIN));
}

static float sheet_width(const struct shell *shell) {
    return fminf(shell->panel.width / sheet_scale(shell) - 2 * MARGIN, WIDEST);
}

static struct placement sheet_placement(const struct shell *shell, float value) {
    const float scale = sheet_scale(shell);
    return (struct placement){{roundf((shell->panel.width - sheet_width(shell) * scale) / 2),
                               roundf(((HEIGHT + MARGIN) * value - HEIGHT) * scale)},
                              scale};
}

static pel_rect button_cell(const struct shell *shell, int button) {
    const float width = (sheet_width(shell) - 4 * MARGIN) / COLUMNS;
    const int row = button / COLUMNS;
    return (pel_rect){2 * MARGIN + width * (float)(button % COLUMNS),
                      (float)(FIRST_ROW + row * ROW_PITCH), width, ROW_PITCH};
}

static bool is_on(const struct shell *shell, enum button button) {
    const struct card *card = card_from_id(deck_state(shell).current);
    const bool on[SHADE_BUTTONS] = {
        [BUTTON_PRIVATE] = card && card_private(shell, card),
        [BUTTON_DARK] = shell->config.dark,
        [BUTTON_GLASS] = !shell->config.reduce_transparency,
        [BUTTON_MOTION] = !shell->config.reduce_motion,
    };
    return on[button];
}

static void show_button(struct shell *shell, int index) {
    struct shade *shade = &shell->chrome.shade;
    const pel_rect cell = button_cell(shell, index);
    const float middle = roundf(cell.x + cell.width / 2);
    const bool on = is_on(shell, index);
    const bool pressed = shade->held && !shade->dragged && shade->pressed == index;
    pel_node *disc = shade->buttons[index].disc;
    pel_node *glyph = shade->buttons[index].glyph;
    pel_node_set_rect(disc, (pel_rect){middle - DISC_SIDE / 2.0F, cell.y, DISC_SIDE, DISC_SIDE});
    pel_node_set_color(disc,
                       on ? (pel_color){0.1F, 0.52F, 1, 1} : chrome_ink(shell->config.dark, 0.16F));
    pel_node_set_opacity(disc, pressed ? 0.6F : 1);
    pel_node_set_border(disc, shade->selected == index ? 3 : 0, chrome_ink(shell->config.dark, 1));
    pel_node_set_rect(glyph,
                      (pel_rect){middle - GLYPH_SIDE / 2.0F,
                                 cell.y + (DISC_SIDE - GLYPH_SIDE) / 2.0F, GLYPH_SIDE, GLYPH_SIDE});
    pel_node_set_color(glyph, on ? WHITE : chrome_ink(shell->config.dark, 1));
    label_show(&shade->buttons[index].name, shell, shade->sheet,
               (pel_rect){cell.x, cell.y + DISC_SIDE + 4, cell.width, 28},
               &(struct lettering){.text = looks[index].name,
                                   .font = "Medium 17",
                                   .color = chrome_ink(shell->config.dark, 1),
                                   .align = TEXT_MIDDLE});
}

void shade_show(struct shell *shell, int64_t now) {
    struct shade *shade = &shell->chrome.shade;
    const float value = pel_spring_value(shade->spring, now);
    pel_node_set_visible(shade->sheet, value > 0);
    if (value <= 0) {
        return;
    }
    const struct placement placement = sheet_placement(shell, value);
    const float width = sheet_width(shell);
    pel_node_set_rect(shade->sheet, (pel_rect){placement.origin.x, placement.origin.y, 0, 0});
    pel_node_set_scale(shade->sheet, placement.scale);
    /* Denser than the preset's, so that small text reads over any window. */
    pel_style_set_color(shade->style, PEL_STYLE_TINT,
                        shell->config.dark ? (pel_color){0.04F, 0.05F, 0.13F, 0.68F}
                                           : (pel_color){1, 1, 1, 0.66F});
    pel_node_set_rect(shade->glass, (pel_rect){0, 0, width, HEIGHT});
    pel_node_set_rect(shade->handle, (pel_rect){width / 2 - 24, HEIGHT - 17, 48, 5});
    pel_node_set_color(shade->handle, chrome_ink(shell->config.dark, 0.4F));
    g_autofree char *time = clock_text("%H:%M");
    g_autofree char *date = clock_text("%A %-d %B");
    struct lettering lettering = {.text = time,
                                  .font = "Semi-Bold 60",
                                  .color = chrome_ink(shell->config.dark, 1),
                                  .align = TEXT_MIDDLE};
    label_show(&shade->time, shell, shade->sheet, (pel_rect){0, 22, width, 76}, &lettering);
    lettering.text = date;
    lettering.font = "Medium 20";
    label_show(&shade->date, shell, shade->sheet, (pel_rect){0, 96, width, 30}, &lettering);
    for (int i = 0; i < SHADE_BUTTONS; i++) {
        show_button(shell, i);
    }
}

bool shade_moving(const struct shell *shell, int64_t now) {
    return !pel_spring_arrived(shell->chrome.shade.spring, now);
}

void shade_set_open(struct shell *shell, bool open) {
    struct shade *shade = &shell->chrome.shade;
    shade->open = open;
    shade->held = false;
    shade->selected = -1;
    if (shell->config.reduce_motion) {
        pel_spring_jump(shade->spring, open);
    } else {
        pel_spring_set_target(shade->spring, time_now(), open);
    }
    shell_wake(shell);
}

void shade_down(struct shell *shell, pel_point point) {
    struct shade *shade = &shell->chrome.shade;
    shade->held = true;
    shade->dragged = false;
    shade->start_y = point.y;
    shade->start_value = pel_spring_value(shade->spring, time_now());
    pel_spring_jump(shade->spring, shade->start_value);
    const pel_point local = placement_local(sheet_placement(shell, shade->start_value), point);
    shade->pressed = -1;
    for (int i = 0; i < SHADE_BUTTONS && shade->open; i++) {
        shade->pressed = rect_holds(button_cell(shell, i), local) ? i : shade->pressed;
    }
}

void shade_move(struct shell *shell, pel_point point) {
    struct shade *shade = &shell->chrome.shade;
    const float travel = point.y - shade->start_y;
    shade->dragged = shade->dragged || fabsf(travel) > SLOP;
    if (shade->held && shade->dragged) {
        const float value = shade->start_value + travel / ((HEIGHT + MARGIN) * sheet_scale(shell));
        pel_spring_jump(shade->spring, fminf(fmaxf(value, 0), 1));
    }
}

void shade_up(struct shell *shell, pel_point point) {
    const struct shade *shade = &shell->chrome.shade;
    const float travel = point.y - shade->start_y;
    if (!shade->held) {
        return;
    }
    if (shade->dragged) {
        shade_set_open(shell, fabsf(travel) >= DECISIVE_DRAG ? travel > 0 : shade->open);
    } else if (shade->pressed >= 0) {
        shade_set_open(shell, true);
        shade_press(shell, shade->pressed);
    } else {
        shade_set_open(shell, !shade->open);
    }
}

void shade_select(struct shell *shell, int step) {
    struct shade *shade = &shell->chrome.shade;
    shade->selected =
        shade->selected < 0 ? 0 : (shade->selected + step + SHADE_BUTTONS) % SHADE_BUTTONS;
}

void shade_press(struct shell *shell, int button) {
    struct config *config = &shell->config;
    struct card *card = card_from_id(deck_state(shell).current);
    const unsigned turns = PEL_TRANSFORM_270;
    switch (button) {
    case BUTTON_WINDOWS:
        shade_set_open(shell, false);
        pel_deck_enter(shell->deck, time_now());
        break;
    case BUTTON_PRIVATE:
        if (card) {
            card->marked_private = !card->marked_private;
        }
        break;
    case BUTTON_ROTATE:
        config->transform = (config->transform & ~turns) | ((config->transform + 1) & turns);
        output_configure(shell);
        break;
    default:
        config->dark ^= button == BUTTON_DARK;
        config->reduce_transparency ^= button == BUTTON_GLASS;
        config->reduce_motion ^= button == BUTTON_MOTION;
        shell_apply_theme(shell);
    }
}
