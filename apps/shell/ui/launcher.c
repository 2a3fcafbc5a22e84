/* A sheet of all the installed apps, under a search field. */
#include "ui.h"

#include "base/art.h"

#include <math.h>

enum {
    MARGIN = 10,
    PADDING = 18,
    WIDEST = 900,
    FIELD_HEIGHT = 52,
    CELL_WIDTH = 108,
    CELL_HEIGHT = 132,
    ICON_SIDE = 64,
    LONGEST_QUERY = 100, /* bytes */
    PAUSE_MS = 80        /* a finger that is still for this long flings nothing */
};

#define FLING_SECONDS 0.25F

/* The apps follow these. */
enum {
    CONTROL_SEARCH,
    CONTROL_CLOSE,
    CONTROL_FIRST_APP
};

struct sheet {
    float unit;
    pel_rect glass, field, close, grid;
    int columns;
};

static struct sheet lay_out(const struct ui *ui) {
    const pel_rect area = rect_from_box(ui->clients->work_area);
    const float unit = fminf(fmaxf(ui->layout.unit, 0.7F), area.width / (3 * CELL_WIDTH + 56));
    const float width = fminf(area.width - 2 * MARGIN, WIDEST);
    const pel_rect glass = {roundf(area.x + (area.width - width) / 2), area.y + MARGIN / 2.0F,
                            width, area.height - 1.5F * MARGIN};
    const float padding = roundf(PADDING * unit);
    const float side = roundf(FIELD_HEIGHT * unit);
    const pel_rect field = {glass.x + padding, glass.y + padding, width - 2.5F * padding - side,
                            side};
    const float top = field.y + side + padding / 2;
    const pel_rect grid = {field.x, top, width - 2 * padding,
                           fmaxf(glass.y + glass.height - padding / 2 - top, 0)};
    return (struct sheet){unit,  glass,
                          field, {glass.x + width - padding - side, field.y, side, side},
                          grid,  MAX((int)(grid.width / (CELL_WIDTH * unit)), 1)};
}

/* From the grid's corner, before any scrolling. */
static pel_rect cell_rect(const struct sheet *sheet, int index) {
    const float width = sheet->grid.width / (float)sheet->columns;
    const float height = roundf(CELL_HEIGHT * sheet->unit);
    const int row = index / sheet->columns;
    return (pel_rect){width * (float)(index % sheet->columns), height * (float)row, width, height};
}

static float within_ends(const struct ui *ui, float scroll) {
    const struct sheet sheet = lay_out(ui);
    const pel_rect last = cell_rect(&sheet, MAX((int)ui->launcher.found->len, 1) - 1);
    return fmaxf(fminf(scroll, last.y + last.height - sheet.grid.height), 0);
}

static float scrolled(const struct ui *ui, int64_t now) {
    const float scale = ui->core->scale;
    return roundf(within_ends(ui, pel_spring_value(ui->launcher.scroll, now)) * scale) / scale;
}

static void search(struct ui *ui) {
    struct launcher_sheet *launcher = &ui->launcher;
    g_ptr_array_set_size(launcher->found, 0);
    for (guint i = 0; i < ui->apps->len; i++) {
        if (app_matches(ui->apps->pdata[i], launcher->query->str)) {
            g_ptr_array_add(launcher->found, ui->apps->pdata[i]);
        }
    }
    launcher->selected = launcher->query->len > 0 && launcher->found->len > 0 ? 0 : -1;
    pel_spring_jump(launcher->scroll, 0);
    core_wake(ui->core);
}

bool launcher_init(struct ui *ui) {
    struct launcher_sheet *launcher = &ui->launcher;
    const pel_spring_options opening = {
        .struct_size = sizeof opening, .duration_ms = 300, .tolerance = 0.001F};
    const pel_spring_options scrolling = {
        .struct_size = sizeof scrolling, .duration_ms = 500, .tolerance = 0.4F};
    launcher->query = g_string_new(NULL);
    launcher->found = g_ptr_array_new();
    return pel_spring_create(&opening, &launcher->spring) == PEL_OK &&
           pel_spring_create(&scrolling, &launcher->scroll) == PEL_OK;
}

void launcher_set_open(struct ui *ui, bool open) {
    struct launcher_sheet *launcher = &ui->launcher;
    if (open && !launcher->open) {
        /* Apps may have been installed since. */
        g_ptr_array_unref(ui->apps);
        ui->apps = apps_load();
        g_string_truncate(launcher->query, 0);
        search(ui);
    }
    launcher->open = open;
    ui_aim(ui, launcher->spring, open);
}

static void show_field(struct ui *ui, struct row *row, const struct sheet *sheet) {
    const GString *query = ui->launcher.query;
    const pel_rect field = sheet->field;
    const pel_color faint = ink_color(ui->config->dark, 0.6F);
    row_shape(row, (struct shape){.rect = field,
                                  .color = ink_color(ui->config->dark, 0.16F),
                                  .radius = field.height / 2});
    glyph_show(&ui->widgets, row, GLYPH_SEARCH,
               square_within((pel_rect){field.x + 2, field.y, field.height, field.height},
                             roundf(field.height * 0.42F)),
               faint);
    label_show(
        &ui->labels, row,
        (pel_rect){field.x + field.height, field.y, field.width - 1.5F * field.height,
                   field.height},
        1,
        &(struct lettering){.text = query->len > 0 ? query->str : "Search",
                            .font = "Medium 20",
                            .unit = sheet->unit,
                            .color = query->len > 0 ? ink_color(ui->config->dark, 1) : faint});
    board_show_button(&ui->boards[PART_LAUNCHER], CONTROL_CLOSE,
                      &(struct button){.rect = sheet->close, .glyph = GLYPH_CLOSE});
}

static void show_app(struct ui *ui, struct row *row, const struct sheet *sheet, int index,
                     pel_rect cell) {
    const struct app *app = ui->launcher.found->pdata[index];
    const float unit = sheet->unit;
    const float side = roundf(ICON_SIDE * unit);
    const bool marked = index == ui->launcher.selected ||
                        ui_is_pressed(ui, PART_LAUNCHER, CONTROL_FIRST_APP + index);
    g_autofree char *initial = initial_of(app->name);
    row_shape(row, (struct shape){.rect = cell,
                                  .color = ink_color(ui->config->dark, marked ? 0.16F : 0),
                                  .radius = 22 * unit});
    label_show(
        &ui->labels, row,
        (pel_rect){cell.x + (cell.width - side) / 2, cell.y + 14 * unit, side, side}, 1,
        &(struct lettering){.text = initial, .tile = color_for(app->name), .icon = app->icon});
    label_show(&ui->labels, row,
               (pel_rect){cell.x + 4, cell.y + side + 20 * unit, cell.width - 8, 42 * unit}, 1,
               &(struct lettering){.text = app->name,
                                   .font = "Medium 15",
                                   .unit = unit,
                                   .color = ink_color(ui->config->dark, 1),
                                   .align = TEXT_MIDDLE,
                                   .from_top = true});
}

static void show_grid(struct ui *ui, struct row *row, const struct sheet *sheet, int64_t now) {
    const float scale = ui->core->scale;
    const float scroll = scrolled(ui, now);
    pel_rect grid = sheet->grid;
    grid.x = roundf(grid.x * scale) / scale;
    grid.y = roundf(grid.y * scale) / scale;
    pel_node *window = row_take(row, PEL_NODE_GROUP);
    pel_node_set_rect(window, grid);
    pel_node_set_clip(window, true);
    struct row cells = row_begin(window);
    for (int i = 0; i < (int)ui->launcher.found->len; i++) {
        pel_rect cell = cell_rect(sheet, i);
        cell.y -= scroll;
        if (cell.y + cell.height > 0 && cell.y < grid.height) {
            show_app(ui, &cells, sheet, i, cell);
        }
    }
    if (ui->launcher.found->len == 0) {
        label_show(&ui->labels, &cells, (pel_rect){0, 0, grid.width, CELL_HEIGHT * sheet->unit}, 1,
                   &(struct lettering){.text = "No apps found",
                                       .font = "Medium 18",
                                       .unit = sheet->unit,
                                       .color = ink_color(ui->config->dark, 0.6F),
                                       .align = TEXT_MIDDLE});
    }
    row_end(&cells);
}

void launcher_show(struct ui *ui, struct row *row, int64_t now) {
    const float value = pel_spring_value(ui->launcher.spring, now);
    if (value <= 0) {
        return;
    }
    const struct sheet sheet = lay_out(ui);
    const float scale = ui->core->scale;
    const float drop = roundf((1 - value) * ui->core->panel.height * scale) / scale;
    struct row parts = row_group(row, (struct placement){{0, drop}, 1});
    board_place(&ui->boards[PART_LAUNCHER], (pel_point){0, drop});
    sheet_show(&parts, ui->shade.style, sheet.glass, 40 * sheet.unit);
    show_field(ui, &parts, &sheet);
    show_grid(ui, &parts, &sheet, now);
    row_end(&parts);
}

void launcher_list(const struct ui *ui, GArray *controls) {
    if (!ui->launcher.open) {
        return;
    }
    const struct sheet sheet = lay_out(ui);
    const float scroll = scrolled(ui, time_now());
    const struct control fixed[] = {{CONTROL_SEARCH, "Search", sheet.field},
                                    {CONTROL_CLOSE, "Close", sheet.close}};
    g_array_append_vals(controls, fixed, G_N_ELEMENTS(fixed));
    for (int i = 0; i < (int)ui->launcher.found->len; i++) {
        const pel_rect cell = cell_rect(&sheet, i);
        const float top = fmaxf(cell.y - scroll, 0);
        const float bottom = fminf(cell.y + cell.height - scroll, sheet.grid.height);
        const struct control control = {
            CONTROL_FIRST_APP + i,
            ((struct app *)ui->launcher.found->pdata[i])->name,
            {sheet.grid.x + cell.x, sheet.grid.y + top, cell.width, bottom - top}};
        if (bottom > top) {
            g_array_append_val(controls, control);
        }
    }
}

void launcher_press(struct ui *ui, int index) {
    if (index == CONTROL_SEARCH) {
        ui->clients->keyboard.wish = KEYBOARD_SUMMONED;
        return;
    }
    if (index >= CONTROL_FIRST_APP) {
        app_launch(ui->launcher.found->pdata[index - CONTROL_FIRST_APP], ui->processes);
    }
    launcher_set_open(ui, false);
}

void launcher_drag(struct ui *ui, int64_t time, pel_point point) {
    struct launcher_sheet *launcher = &ui->launcher;
    const float before = pel_spring_value(launcher->scroll, time_now());
    const float after = within_ends(ui, ui->grip.start_value + ui->grip.start.y - point.y);
    if (time > launcher->moved) {
        const float seconds = (float)(time - launcher->moved) / (float)NS_PER_SECOND;
        launcher->speed = (after - before) / seconds;
        launcher->moved = time;
    }
    pel_spring_jump(launcher->scroll, after);
}

void launcher_release(struct ui *ui, int64_t time) {
    const struct launcher_sheet *launcher = &ui->launcher;
    const bool flung = ui->grip.dragged && time - launcher->moved < PAUSE_MS * NS_PER_MS;
    const float reach = flung ? launcher->speed * FLING_SECONDS : 0;
    ui_aim(ui, launcher->scroll, within_ends(ui, scrolled(ui, time_now()) + reach));
}

void launcher_scroll(struct ui *ui, int rows) {
    const float distance = (float)rows * CELL_HEIGHT * lay_out(ui).unit;
    ui_aim(ui, ui->launcher.scroll, within_ends(ui, scrolled(ui, time_now()) + distance));
}

void launcher_type(struct ui *ui, const char *text) {
    GString *query = ui->launcher.query;
    if (*text && g_utf8_validate(text, -1, NULL) && !g_unichar_iscntrl(g_utf8_get_char(text)) &&
        query->len + strlen(text) <= LONGEST_QUERY) {
        g_string_append(query, text);
        search(ui);
    }
}

static void select_by(struct ui *ui, int step) {
    struct launcher_sheet *launcher = &ui->launcher;
    const struct sheet sheet = lay_out(ui);
    const int wanted = launcher->selected < 0 ? 0 : launcher->selected + step;
    if (wanted >= 0 && wanted < (int)launcher->found->len) {
        const pel_rect cell = cell_rect(&sheet, wanted);
        launcher->selected = wanted;
        ui_aim(ui, launcher->scroll,
               fminf(fmaxf(scrolled(ui, time_now()), cell.y + cell.height - sheet.grid.height),
                     cell.y));
    }
}

bool launcher_key(struct ui *ui, xkb_keysym_t symbol) {
    struct launcher_sheet *launcher = &ui->launcher;
    GString *query = launcher->query;
    switch (symbol) {
    case XKB_KEY_Left:
    case XKB_KEY_Right:
    case XKB_KEY_Tab:
        select_by(ui, symbol == XKB_KEY_Left ? -1 : 1);
        return true;
    case XKB_KEY_Up:
    case XKB_KEY_Down:
        select_by(ui, symbol == XKB_KEY_Up ? -lay_out(ui).columns : lay_out(ui).columns);
        return true;
    case XKB_KEY_Return:
    case XKB_KEY_KP_Enter:
        if (launcher->selected >= 0) {
            launcher_press(ui, CONTROL_FIRST_APP + launcher->selected);
        }
        return true;
    case XKB_KEY_BackSpace:
        if (query->len > 0) {
            g_string_truncate(query, g_utf8_prev_char(query->str + query->len) - query->str);
            search(ui);
        }
        return true;
    case XKB_KEY_Escape:
        launcher_set_open(ui, false);
        return true;
    default:
        return false;
    }
}
