/* A sheet of glass pulled from the top, with the date, tiles and sliders. */
#include "ui.h"

#include "base/art.h"

#include <math.h>

enum {
    MARGIN = 10,
    USUAL_WIDTH = 548,
    LEAST_COLUMNS = 3,
    MOST_COLUMNS = 9,
    COLUMN_WIDTH = 104,
    FIRST_ROW = 152,
    ROW_PITCH = 120,
    DISC_SIDE = 72,
    SLIDER_HEIGHT = 64,
    SLIDER_PITCH = 66,
    CAPTION_HEIGHT = 22, /* of a slider, above its track */
    FIGURE_WIDTH = 56,
    FOOT = 28,
    DECISIVE_DRAG = 60
};

struct entry {
    const char *name;
    enum glyph glyph;
    enum action action;
    const struct tile *tile; /* for one from the configuration */
};

static const struct entry built_in[] = {
    {"Windows", GLYPH_WINDOWS, ACTION_DECK, NULL},
    {"Private", GLYPH_PRIVATE, ACTION_PRIVATE, NULL},
    {"Rotate", GLYPH_ROTATE, ACTION_ROTATE, NULL},
    {"Dark", GLYPH_DARK, ACTION_DARK, NULL},
    {"Glass", GLYPH_GLASS, ACTION_GLASS, NULL},
    {"Motion", GLYPH_MOTION, ACTION_MOTION, NULL},
    {"Apps", GLYPH_APPS, ACTION_LAUNCHER, NULL},
    {"Keyboard", GLYPH_KEYBOARD, ACTION_KEYBOARD, NULL},
    {"Lock", GLYPH_LOCK, ACTION_LOCK, NULL},
};

/* The controls are the tiles and then the sliders. */
struct sheet {
    struct entry tiles[G_N_ELEMENTS(built_in) + MOST_TILES];
    int count, columns, rows;
    float unit;          /* below 1 on a panel too small for it */
    float width, height; /* in those units */
};

_Static_assert(G_N_ELEMENTS(built_in) + MOST_TILES + MOST_SLIDERS <= MOST_CONTROLS,
               "the board has room for every control");

static void gather_tiles(const struct config *config, struct sheet *sheet) {
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
        if ((built_in[i].action != ACTION_KEYBOARD || config->keyboard) &&
            (built_in[i].action != ACTION_LOCK || config->lock)) {
            sheet->tiles[sheet->count++] = built_in[i];
        }
    }
    for (const struct tile *tile = config->tiles; tile < config->tiles + config->tile_count;
         tile++) {
        const bool power = !tile->symbol && g_str_equal(tile->name, "Power");
        sheet->tiles[sheet->count++] =
            (struct entry){tile->name, power ? GLYPH_POWER : GLYPH_NONE, ACTION_NONE, tile};
    }
}

/* With the columns that let it be largest; of those, the fewest that save a row. */
static struct sheet lay_out(const struct ui *ui) {
    const pel_rect panel = ui->core->panel;
    struct sheet sheet = {0};
    gather_tiles(ui->config, &sheet);
    for (int columns = LEAST_COLUMNS; columns <= MOST_COLUMNS; columns++) {
        const int rows = (sheet.count + columns - 1) / columns;
        const float width = (float)(columns * COLUMN_WIDTH + 4 * MARGIN);
        const float height = (float)(FIRST_ROW + rows * ROW_PITCH + FOOT +
                                     (int)ui->config->slider_count * SLIDER_PITCH);
        const float unit = fminf(
            1, fminf(panel.width / (width + 2 * MARGIN), panel.height / (height + 2 * MARGIN)));
        if (unit > sheet.unit ||
            (unit == sheet.unit && rows < sheet.rows && width <= USUAL_WIDTH)) {
            sheet.columns = columns;
            sheet.rows = rows;
            sheet.unit = unit;
            sheet.width = fmaxf(width, fminf(panel.width / unit - 2 * MARGIN, USUAL_WIDTH));
            sheet.height = height;
        }
    }
    return sheet;
}

static pel_rect scaled(const struct sheet *sheet, pel_rect rect) {
    const float unit = sheet->unit;
    return (pel_rect){roundf(rect.x * unit), roundf(rect.y * unit), roundf(rect.width * unit),
                      roundf(rect.height * unit)};
}

static pel_point corner(const struct ui *ui, const struct sheet *sheet, float value) {
    const float scale = ui->core->scale;
    const float x = (ui->core->panel.width - sheet->width * sheet->unit) / 2;
    const float y = ((sheet->height + MARGIN) * value - sheet->height) * sheet->unit;
    return (pel_point){roundf(x * scale) / scale, roundf(y * scale) / scale};
}

/* From the sheet's corner. */
static pel_rect control_rect(const struct sheet *sheet, int index) {
    if (index >= sheet->count) {
        const int top = FIRST_ROW + sheet->rows * ROW_PITCH + (index - sheet->count) * SLIDER_PITCH;
        return scaled(sheet,
                      (pel_rect){3 * MARGIN, (float)top, sheet->width - 6 * MARGIN, SLIDER_HEIGHT});
    }
    const float width = (sheet->width - 4 * MARGIN) / (float)sheet->columns;
    const int row = index / sheet->columns;
    return scaled(sheet,
                  (pel_rect){2 * MARGIN + width * (float)(index % sheet->columns),
                             (float)(FIRST_ROW + row * ROW_PITCH), width - 2, ROW_PITCH - 8});
}

static pel_rect control_on_panel(const struct ui *ui, const struct sheet *sheet, int index) {
    const pel_point origin = corner(ui, sheet, 1);
    const pel_rect rect = control_rect(sheet, index);
    return (pel_rect){origin.x + rect.x, origin.y + rect.y, rect.width, rect.height};
}

bool shade_init(struct ui *ui) {
    struct shade *shade = &ui->shade;
    pel_style_create(ui->core->scene, PEL_PRESET_REGULAR, &shade->style);
    pel_style_set_number(shade->style, PEL_STYLE_BLUR, 10);
    pel_style_set_number(shade->style, PEL_STYLE_BAND, 28);
    pel_style_set_number(shade->style, PEL_STYLE_DEPTH, 36);
    const pel_spring_options options = {
        .struct_size = sizeof options, .duration_ms = 360, .tolerance = 0.001F};
    return pel_spring_create(&options, &shade->spring) == PEL_OK;
}

static bool is_on(const struct ui *ui, enum action action) {
    const struct card *card = card_from_id(deck_state(ui->clients).current);
    const bool on[] = {
        [ACTION_KEYBOARD] = ui->clients->keyboard.shown,
        [ACTION_PRIVATE] = card && card_private(ui->clients, card),
        [ACTION_DARK] = ui->config->dark,
        [ACTION_GLASS] = !ui->config->reduce_transparency,
        [ACTION_MOTION] = !ui->config->reduce_motion,
    };
    return on[action];
}

static void show_text(struct ui *ui, struct row *row, const struct sheet *sheet, pel_rect rect,
                      const char *font, const char *text) {
    label_show(&ui->labels, row, rect, 1,
               &(struct lettering){.text = text,
                                   .font = font,
                                   .unit = sheet->unit,
                                   .color = ink_color(ui->config->dark, 1),
                                   .align = TEXT_MIDDLE});
}

static void show_tile(struct ui *ui, struct row *row, const struct sheet *sheet, int index) {
    const struct entry *entry = &sheet->tiles[index];
    const pel_rect cell = control_rect(sheet, index);
    const float side = roundf(DISC_SIDE * sheet->unit);
    const bool armed = ui->shade.armed == index;
    g_autofree char *initial = initial_of(entry->name);
    board_show_button(
        &ui->boards[PART_SHADE], index,
        &(struct button){.rect = {roundf(cell.x + (cell.width - side) / 2), cell.y, side, side},
                         .glyph = entry->glyph,
                         .text = entry->tile && entry->tile->symbol ? entry->tile->symbol : initial,
                         .unit = sheet->unit,
                         .on = is_on(ui, entry->action),
                         .alarming = armed,
                         .selected = ui->shade.selected == index});
    show_text(ui, row, sheet,
              (pel_rect){cell.x, cell.y + side + 4 * sheet->unit, cell.width, 28 * sheet->unit},
              "Medium 17", armed ? "Tap again" : entry->name);
}

static void show_slider(struct ui *ui, struct row *row, const struct sheet *sheet, int slider) {
    const int index = sheet->count + slider;
    const int percent = ui->shade.sliders[slider].percent;
    const pel_rect cell = control_rect(sheet, index);
    const float caption = roundf(CAPTION_HEIGHT * sheet->unit);
    const float split = cell.width - FIGURE_WIDTH * sheet->unit;
    g_autofree char *figure = g_strdup_printf("%d%%", percent);
    struct lettering lettering = {.text = ui->config->sliders[slider].name,
                                  .font = "Medium 17",
                                  .unit = sheet->unit,
                                  .color = ink_color(ui->config->dark, 1)};
    label_show(&ui->labels, row, (pel_rect){cell.x, cell.y, split, caption}, 1, &lettering);
    lettering.text = figure;
    lettering.align = TEXT_END;
    label_show(&ui->labels, row, (pel_rect){cell.x + split, cell.y, cell.width - split, caption}, 1,
               &lettering);
    board_show_slider(&ui->boards[PART_SHADE], index,
                      (pel_rect){cell.x, cell.y + caption, cell.width, cell.height - caption},
                      percent, ui->shade.selected == index);
}

void shade_show(struct ui *ui, struct row *row, int64_t now) {
    const struct shade *shade = &ui->shade;
    const float value = pel_spring_value(shade->spring, now);
    if (value <= 0) {
        return;
    }
    const struct sheet sheet = lay_out(ui);
    const float width = sheet.width;
    struct row parts = row_group(row, (struct placement){corner(ui, &sheet, value), 1});
    board_place(&ui->boards[PART_SHADE], corner(ui, &sheet, value));
    sheet_show(&parts, shade->style, scaled(&sheet, (pel_rect){0, 0, width, sheet.height}),
               40 * sheet.unit);
    row_shape(&parts, (struct shape){.rect = scaled(&sheet, (pel_rect){width / 2 - 24,
                                                                       sheet.height - 17, 48, 5}),
                                     .color = ink_color(ui->config->dark, 0.4F),
                                     .radius = 3});
    g_autofree char *time = clock_text("%H:%M");
    g_autofree char *date = clock_text("%A %-d %B");
    show_text(ui, &parts, &sheet, scaled(&sheet, (pel_rect){0, 22, width, 76}), "Semi-Bold 60",
              time);
    show_text(ui, &parts, &sheet, scaled(&sheet, (pel_rect){0, 96, width, 30}), "Medium 20", date);
    for (int i = 0; i < sheet.count; i++) {
        show_tile(ui, &parts, &sheet, i);
    }
    for (int i = 0; i < (int)ui->config->slider_count; i++) {
        show_slider(ui, &parts, &sheet, i);
    }
    row_end(&parts);
}

void shade_list(const struct ui *ui, GArray *controls) {
    const struct sheet sheet = lay_out(ui);
    for (int i = 0; i < sheet.count + (int)ui->config->slider_count && ui->shade.open; i++) {
        const struct control control = {
            i, i < sheet.count ? sheet.tiles[i].name : ui->config->sliders[i - sheet.count].name,
            control_on_panel(ui, &sheet, i)};
        g_array_append_val(controls, control);
    }
}

void shade_set_open(struct ui *ui, bool open) {
    struct shade *shade = &ui->shade;
    if (open != shade->open) {
        shade->open = open;
        shade->selected = shade->armed = -1;
        if (open) {
            sliders_ask(ui);
        }
    }
    ui_aim(ui, shade->spring, open);
}

void shade_update(struct ui *ui) {
    const int first = lay_out(ui).count;
    for (int i = 0; i < (int)ui->config->slider_count; i++) {
        board_read_slider(&ui->boards[PART_SHADE], first + i, &ui->shade.sliders[i].percent);
    }
}

void shade_press(struct ui *ui, int index) {
    struct shade *shade = &ui->shade;
    const struct sheet sheet = lay_out(ui);
    const bool was_armed = shade->armed == index;
    shade->armed = -1;
    if (index >= sheet.count) {
        return;
    }
    const struct tile *tile = sheet.tiles[index].tile;
    if (!tile) {
        ui_act(ui, sheet.tiles[index].action);
    } else if (tile->confirm && !was_armed) {
        shade->armed = index;
    } else {
        process_start(ui->processes, (struct spawn){.command = tile->command, .by_user = true});
        shade_set_open(ui, false);
    }
}

void shade_drag(struct ui *ui, pel_point point) {
    const struct grip *grip = &ui->grip;
    const struct sheet sheet = lay_out(ui);
    if (grip->control >= sheet.count) {
        ui->shade.armed = -1;
        return;
    }
    board_cancel(&ui->boards[PART_SHADE]);
    const float travel = (point.y - grip->start.y) / ((sheet.height + MARGIN) * sheet.unit);
    pel_spring_jump(ui->shade.spring, fminf(fmaxf(grip->start_value + travel, 0), 1));
}

void shade_release(struct ui *ui, pel_point point) {
    const struct grip *grip = &ui->grip;
    const float travel = point.y - grip->start.y;
    const bool open = ui->shade.open;
    if (grip->control >= lay_out(ui).count) {
        shade_set_open(ui, open);
    } else if (grip->dragged) {
        shade_set_open(ui, fabsf(travel) >= DECISIVE_DRAG ? travel > 0 : open);
    } else {
        shade_set_open(ui, grip->control >= 0 || !open);
    }
}

static void move_selection(struct ui *ui, const struct sheet *sheet, int step) {
    struct shade *shade = &ui->shade;
    const int count = sheet->count + (int)ui->config->slider_count;
    int next = shade->selected + step;
    /* Down from the last row of tiles is the first slider. */
    if (shade->selected < sheet->count && next > sheet->count) {
        next = sheet->count;
    }
    shade->selected = shade->selected < 0 ? 0 : (MAX(next, -1) + count) % count;
}

void shade_key(struct ui *ui, xkb_keysym_t symbol) {
    struct shade *shade = &ui->shade;
    const struct sheet sheet = lay_out(ui);
    struct board *board = &ui->boards[PART_SHADE];
    const bool on_slider = shade->selected >= sheet.count;
    const int sign = symbol == XKB_KEY_Left || symbol == XKB_KEY_Up ? -1 : 1;
    const bool sideways = symbol == XKB_KEY_Left || symbol == XKB_KEY_Right;
    if (sideways && on_slider) {
        board_key(board, shade->selected, sign < 0 ? PEL_KEY_LEFT : PEL_KEY_RIGHT);
    } else if (symbol == XKB_KEY_Home || symbol == XKB_KEY_End) {
        board_key(board, shade->selected, symbol == XKB_KEY_Home ? PEL_KEY_HOME : PEL_KEY_END);
    } else if (sideways || symbol == XKB_KEY_Tab) {
        move_selection(ui, &sheet, sign);
    } else if (symbol == XKB_KEY_Up || symbol == XKB_KEY_Down) {
        move_selection(ui, &sheet, on_slider ? sign : sign * sheet.columns);
    } else if (symbol == XKB_KEY_Escape) {
        shade_set_open(ui, false);
    } else if ((symbol == XKB_KEY_Return || symbol == XKB_KEY_space) && shade->selected >= 0 &&
               !on_slider) {
        board_key(board, shade->selected, PEL_KEY_ACTIVATE);
        shade_press(ui, shade->selected);
    }
}
