/* The launchers. They rise as the deck opens, in place of the handle that hints at the swipe. */
#include "ui.h"

#include <math.h>

enum {
    ICON_SIDE = 64,
    ICON_GAP = 22,
    PADDING = 14,
    HANDLE_WIDTH = 132,
    HANDLE_HEIGHT = 5,
    HANDLE_RISE = 13
};

static float presence(const struct ui *ui) {
    const pel_deck_state state = deck_state(ui->clients);
    return state.count == 0 ? 1 : state.openness;
}

pel_point dock_size(const struct ui *ui) {
    const float icons = (float)ui->config->launcher_count + 1;
    return (pel_point){icons * (ICON_SIDE + ICON_GAP) + ICON_GAP, ICON_SIDE + 2 * PADDING};
}

static pel_rect glass_rect(const struct ui *ui) {
    pel_rect rect = ui->layout.dock;
    rect.y += roundf((ui->core->panel.height - rect.y) * (1 - presence(ui)));
    return rect;
}

static pel_rect icon_rect(const struct ui *ui, size_t index) {
    const pel_rect glass = glass_rect(ui);
    const float unit = ui->layout.dock_unit;
    const float left = ICON_GAP + (float)index * (ICON_SIDE + ICON_GAP);
    return (pel_rect){glass.x + left * unit, glass.y + PADDING * unit, ICON_SIDE * unit,
                      ICON_SIDE * unit};
}

void dock_init(struct ui *ui) {
    pel_style_create(ui->core->scene, PEL_PRESET_CLEAR, &ui->dock_style);
    pel_style_set_number(ui->dock_style, PEL_STYLE_BLUR, 3);
    pel_style_set_number(ui->dock_style, PEL_STYLE_BAND, 24);
    pel_style_set_number(ui->dock_style, PEL_STYLE_DEPTH, 30);
    pel_style_set_color(ui->dock_style, PEL_STYLE_TINT, (pel_color){1, 1, 1, 0.16F});
}

static void show_icons(struct ui *ui, struct row *row) {
    const size_t count = ui->config->launcher_count;
    for (size_t i = 0; i < count; i++) {
        const struct launcher *launcher = &ui->config->launchers[i];
        g_autofree char *program = g_path_get_basename(launcher->command[0]);
        const struct app *app = launcher->styled ? NULL : apps_find(ui->apps, program);
        label_show(&ui->labels, row, icon_rect(ui, i),
                   ui_is_pressed(ui, PART_DOCK, (int)i) ? 0.6F : 1,
                   &(struct lettering){.text = launcher->symbol,
                                       .tile = launcher->color,
                                       .picture = launcher->icon,
                                       .icon = app ? app->icon : NULL});
    }
    const pel_rect last = icon_rect(ui, count);
    const float alpha = ui_is_pressed(ui, PART_DOCK, (int)count) ? 0.3F : 0.55F;
    row_shape(row, (struct shape){.rect = last,
                                  .color = {0.06F, 0.07F, 0.14F, alpha},
                                  .radius = last.width * 0.26F});
    glyph_show(&ui->widgets, row, GLYPH_APPS, square_within(last, last.width * 0.56F), WHITE);
}

void dock_show(struct ui *ui, struct row *row) {
    const pel_rect panel = ui->core->panel;
    const float fade = fmaxf(1 - 4 * presence(ui), 0);
    if (ui->config->kiosk) {
        return;
    }
    row_shape(row, (struct shape){.rect = {(panel.width - HANDLE_WIDTH) / 2,
                                           panel.height - HANDLE_RISE, HANDLE_WIDTH, HANDLE_HEIGHT},
                                  .color = {0.55F, 0.55F, 0.58F, 0.7F * fade},
                                  .radius = HANDLE_HEIGHT});
    if (ui->config->shows_dock && presence(ui) > 0 && !ui->launcher.open) {
        const pel_rect glass = glass_rect(ui);
        sheet_show(row, ui->dock_style, glass, glass.height * 0.36F);
        show_icons(ui, row);
    }
}

void dock_list(const struct ui *ui, GArray *controls) {
    const struct config *config = ui->config;
    if (!config->shows_dock || deck_state(ui->clients).focus || ui->launcher.open) {
        return;
    }
    const pel_rect glass = glass_rect(ui);
    const float gap = ICON_GAP * ui->layout.dock_unit;
    for (size_t i = 0; i <= config->launcher_count; i++) {
        const pel_rect icon = icon_rect(ui, i);
        const struct control control = {
            (int)i,
            i < config->launcher_count ? config->launchers[i].name : "Apps",
            {icon.x - gap / 2, glass.y, icon.width + gap, glass.height}};
        g_array_append_val(controls, control);
    }
}

void dock_press(struct ui *ui, int index) {
    if ((size_t)index >= ui->config->launcher_count) {
        ui_act(ui, ACTION_LAUNCHER);
        return;
    }
    process_start(ui->processes,
                  (struct spawn){.command = ui->config->launchers[index].command, .by_user = true});
}
