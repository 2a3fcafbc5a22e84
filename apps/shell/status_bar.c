/* A glass capsule with the time and the battery. It is the shade's handle too. */
#include "shell.h"

#include <stdlib.h>

enum {
    SIDE_MARGIN = 10,
    TOP_MARGIN = 6,
    CAPSULE_HEIGHT = STATUS_BAR_HEIGHT - 2 * TOP_MARGIN,
    PADDING = 18,
    TEXT_WIDTH = 80,
    CELL_WIDTH = 26,
    CELL_HEIGHT = 13,
    LOW_PERCENT = 15,
    THIN_EDGE = 12, /* where the shade is pulled from when there is no bar */
    SECONDS_PER_MINUTE = 60
};

#define POWER_SUPPLIES "/sys/class/power_supply"
#define FONT "Semi-Bold 18"

char *clock_text(const char *format) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    char *text = now ? g_date_time_format(now, format) : NULL;
    return text ? text : g_strdup("");
}

int64_t clock_next_due(const struct shell *shell, int64_t now) {
    const bool on_bar =
        shell->config.clock && shell->config.status_bar && !fullscreen_in_use(shell);
    if (shell->locked || !(on_bar || shell->chrome.shade.open)) {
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

void status_bar_init(struct shell *shell) {
    struct status_bar *bar = &shell->chrome.status_bar;
    bar->glass = node_add(shell->levels[LEVEL_STATUS_BAR], PEL_NODE_GLASS);
    bar->marks = node_add(shell->levels[LEVEL_STATUS_BAR], PEL_NODE_GROUP);
    pel_node_set_radius(bar->glass, CAPSULE_HEIGHT / 2.0F);
}

static void show_battery(struct shell *shell, struct row *row) {
    struct status_bar *bar = &shell->chrome.status_bar;
    const float left = shell->panel.width - SIDE_MARGIN - PADDING - CELL_WIDTH;
    const pel_rect cell = {left, (STATUS_BAR_HEIGHT - CELL_HEIGHT) / 2.0F, CELL_WIDTH, CELL_HEIGHT};
    const pel_rect charge = {left, cell.y, CELL_WIDTH * (float)bar->percent / 100, CELL_HEIGHT};
    const pel_color ink = chrome_ink(!bar->light, 1);
    g_autofree char *text = g_strdup_printf("%d%%", bar->percent);
    pel_node_set_radius(row_fill(row, cell, chrome_ink(!bar->light, 0.35F)), 4);
    pel_node_set_radius(
        row_fill(row, charge, bar->percent > LOW_PERCENT ? ink : (pel_color){1, 0.3F, 0.25F, 1}),
        4);
    label_show(&bar->charge, shell, shell->levels[LEVEL_STATUS_BAR],
               (pel_rect){left - 8 - TEXT_WIDTH, TOP_MARGIN, TEXT_WIDTH, CAPSULE_HEIGHT},
               &(struct lettering){.text = text, .font = FONT, .color = ink, .align = TEXT_END});
}

/* Dark glass over a white page is mud, so the bar follows what it lies on. */
static void choose_tone(struct shell *shell) {
    struct status_bar *bar = &shell->chrome.status_bar;
    float luma = 0;
    if (pel_renderer_luminance(shell->renderer, bar->glass, &luma) == PEL_OK) {
        bar->light = luma > (bar->light ? 0.5F : 0.6F);
    }
    pel_node_set_theme(shell->levels[LEVEL_STATUS_BAR], PEL_THEME_DARK, !bar->light);
}

void status_bar_show(struct shell *shell, int64_t now) {
    struct status_bar *bar = &shell->chrome.status_bar;
    const float width = shell->panel.width;
    const float shade = pel_spring_value(shell->chrome.shade.spring, now);
    choose_tone(shell);
    pel_node_set_opacity(shell->levels[LEVEL_STATUS_BAR], 1 - shade * 4);
    pel_node_set_rect(bar->glass,
                      (pel_rect){SIDE_MARGIN, TOP_MARGIN, width - 2 * SIDE_MARGIN, CAPSULE_HEIGHT});
    g_autofree char *time = shell->config.clock ? clock_text("%H:%M") : g_strdup("");
    label_show(
        &bar->time, shell, shell->levels[LEVEL_STATUS_BAR],
        (pel_rect){SIDE_MARGIN + PADDING, TOP_MARGIN, TEXT_WIDTH, CAPSULE_HEIGHT},
        &(struct lettering){.text = time, .font = FONT, .color = chrome_ink(!bar->light, 1)});
    if (!bar->battery_read || now - bar->battery_read > SECONDS_PER_MINUTE / 2 * NS_PER_SECOND) {
        bar->battery_read = now;
        bar->percent = battery_percent();
    }
    struct row row = row_begin(bar->marks);
    const pel_rect grip = {width / 2 - 18, STATUS_BAR_HEIGHT / 2.0F - 2, 36, 4};
    pel_node_set_radius(row_fill(&row, grip, chrome_ink(!bar->light, 0.4F)), 2);
    if (bar->percent >= 0) {
        show_battery(shell, &row);
    } else {
        label_finish(&bar->charge);
    }
    row_end(&row);
}

bool status_bar_at(const struct shell *shell, pel_point point) {
    const bool shown = shell->config.status_bar && !fullscreen_in_use(shell);
    return point.y < (float)(shown ? STATUS_BAR_HEIGHT : THIN_EDGE);
}
