/* A glass capsule with the time, the battery and a button for the keyboard. It is the shade's
 * handle too. */
#include "ui.h"

#include <stdlib.h>

enum {
    SIDE_MARGIN = 10,
    TOP_MARGIN = 6,
    CAPSULE_HEIGHT = STATUS_BAR_HEIGHT - 2 * TOP_MARGIN,
    PADDING = 18,
    TEXT_WIDTH = 56,
    CELL_WIDTH = 26,
    CELL_HEIGHT = 13,
    LOW_PERCENT = 15,
    BUTTON_WIDTH = 56,
    GLYPH_SIDE = 24,
    SECONDS_PER_MINUTE = 60
};

#define POWER_SUPPLIES "/sys/class/power_supply"
#define FONT "Semi-Bold 18"

char *clock_text(const char *format) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    char *text = now ? g_date_time_format(now, format) : NULL;
    return text ? text : g_strdup("");
}

bool status_bar_is_shown(const struct ui *ui) {
    return ui->config->status_bar && !ui->clients->lock.locked &&
           !deck_shows_fullscreen(ui->clients);
}

int64_t clock_next_due(const struct ui *ui, int64_t now) {
    if (!(ui->config->clock && status_bar_is_shown(ui)) && !ui->shade.open) {
        return PEL_DUE_NEVER;
    }
    const int64_t minute = SECONDS_PER_MINUTE * NS_PER_SECOND;
    return now + minute - g_get_real_time() * 1000 % minute;
}

static char *supply_fact(const char *supply, const char *name) {
    g_autofree char *path = g_build_filename(POWER_SUPPLIES, supply, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? g_strstrip(text) : NULL;
}

static int battery_percent(void) {
    g_autoptr(GDir) folder = g_dir_open(POWER_SUPPLIES, 0, NULL);
    for (const char *name = folder ? g_dir_read_name(folder) : NULL; name;
         name = g_dir_read_name(folder)) {
        g_autofree char *type = supply_fact(name, "type");
        g_autofree char *scope = supply_fact(name, "scope");
        g_autofree char *capacity = supply_fact(name, "capacity");
        if (capacity && g_strcmp0(type, "Battery") == 0 && g_strcmp0(scope, "Device") != 0) {
            const long percent = strtol(capacity, NULL, 10);
            return (int)CLAMP(percent, 0, 100);
        }
    }
    return -1;
}

static void show_battery(struct ui *ui, struct row *row) {
    const struct status_bar *bar = &ui->status_bar;
    const float left = ui->core->panel.width - SIDE_MARGIN - PADDING - CELL_WIDTH;
    const pel_rect cell = {left, (STATUS_BAR_HEIGHT - CELL_HEIGHT) / 2.0F, CELL_WIDTH, CELL_HEIGHT};
    const pel_rect charge = {left, cell.y, CELL_WIDTH * (float)bar->percent / 100, CELL_HEIGHT};
    const pel_color ink = ink_color(!bar->light, 1);
    const pel_color alarm = {1, 0.3F, 0.25F, 1};
    g_autofree char *text = g_strdup_printf("%d%%", bar->percent);
    row_shape(row,
              (struct shape){.rect = cell, .color = ink_color(!bar->light, 0.35F), .radius = 4});
    row_shape(row, (struct shape){.rect = charge,
                                  .color = bar->percent > LOW_PERCENT ? ink : alarm,
                                  .radius = 4});
    label_show(&ui->labels, row,
               (pel_rect){left - 8 - TEXT_WIDTH, TOP_MARGIN, TEXT_WIDTH, CAPSULE_HEIGHT}, 1,
               &(struct lettering){.text = text, .font = FONT, .color = ink, .align = TEXT_END});
}

/* Beside the time. Its width is 0 unless there is a keyboard, and something to type in. */
static pel_rect button_rect(const struct ui *ui) {
    const bool useful = ui->config->keyboard && (ui->launcher.open || clients_focus(ui->clients));
    const float left = SIDE_MARGIN + (ui->config->clock ? PADDING + TEXT_WIDTH : 2);
    return (pel_rect){left, 0, useful ? BUTTON_WIDTH : 0, STATUS_BAR_HEIGHT};
}

void status_bar_list(const struct ui *ui, GArray *controls) {
    const struct control control = {0, "Keyboard", button_rect(ui)};
    if (status_bar_is_shown(ui) && control.rect.width > 0) {
        g_array_append_val(controls, control);
    }
}

/* Dark glass over a white page is mud, so the bar follows what it lies on, unless that is
 * private: captures show the bar. */
static void choose_tone(struct ui *ui, pel_node *level) {
    struct status_bar *bar = &ui->status_bar;
    float luma = 0;
    if (ui->secret) {
        bar->light = false;
    } else if (pel_renderer_luminance(ui->output->renderer, pel_node_first_child(level), &luma) ==
               PEL_OK) {
        bar->light = luma > (bar->light ? 0.5F : 0.6F);
    }
    pel_node_set_theme(level, PEL_THEME_DARK, !bar->light);
}

void status_bar_show(struct ui *ui, struct row *row, int64_t now) {
    struct status_bar *bar = &ui->status_bar;
    const float width = ui->core->panel.width;
    sheet_show(row, NULL,
               (pel_rect){SIDE_MARGIN, TOP_MARGIN, width - 2 * SIDE_MARGIN, CAPSULE_HEIGHT},
               CAPSULE_HEIGHT / 2.0F);
    choose_tone(ui, row->group);
    pel_node_set_opacity(row->group, 1 - pel_spring_value(ui->shade.spring, now) * 4);
    if (ui->config->clock) {
        g_autofree char *time = clock_text("%H:%M");
        label_show(
            &ui->labels, row,
            (pel_rect){SIDE_MARGIN + PADDING, TOP_MARGIN, TEXT_WIDTH, CAPSULE_HEIGHT}, 1,
            &(struct lettering){.text = time, .font = FONT, .color = ink_color(!bar->light, 1)});
    }
    if (!bar->battery_read || now - bar->battery_read > SECONDS_PER_MINUTE / 2 * NS_PER_SECOND) {
        bar->battery_read = now;
        bar->percent = battery_percent();
    }
    if (bar->percent >= 0) {
        show_battery(ui, row);
    }
    const pel_rect button = button_rect(ui);
    const pel_rect grip = {width / 2 - 18, STATUS_BAR_HEIGHT / 2.0F - 2, 36, 4};
    if (grip.x >= button.x + button.width || button.width == 0) {
        row_shape(row,
                  (struct shape){.rect = grip, .color = ink_color(!bar->light, 0.4F), .radius = 2});
    }
    if (button.width > 0) {
        const bool bright = ui->clients->keyboard.shown != ui_is_pressed(ui, PART_STATUS_BAR, 0);
        glyph_show(&ui->widgets, row, GLYPH_KEYBOARD, square_within(button, GLYPH_SIDE),
                   ink_color(!bar->light, bright ? 1 : 0.6F));
    }
}
