#include "panels.h"

#include "cli/timings.h"
#include "common/paint.h"

#include <math.h>

#define GROUND 0x14151cfaU
#define ERROR_GROUND 0x9c1c2cfaU
#define FAINT 0xffffff99U
#define CALM 0x4fdc82ffU
#define ALARM 0xff5468ffU

/* In points. */
enum {
    SHEET_MARGIN = 10,
    PADDING = 14,
    LINE = 20,
    WIDEST_MESSAGE = 560,
    MESSAGE_HEIGHT = 8 * LINE,
    KEYS_WIDTH = 380,
    KEY_COLUMN = 104,
    BAR_PITCH = 3,
    GRAPH_WIDTH = HISTORY_FRAMES * BAR_PITCH,
    GRAPH_HEIGHT = 64,
    FIGURE_COLUMN = 70,
    FIGURE_LINES = 7
};

static const struct font plain = {"13", WHITE, TEXT_START};
static const struct font faint = {"Medium 13", FAINT, TEXT_START};

/* A rounded card, with a canvas in points from the corner of its contents. */
struct sheet {
    struct picture picture;
    cairo_t *canvas;
};

static struct sheet sheet_begin(const struct display *display, pel_point contents,
                                uint32_t ground) {
    const SDL_Point window = display_pixels(display);
    const pel_rect card = {SHEET_MARGIN, SHEET_MARGIN, contents.x + 2 * PADDING,
                           contents.y + 2 * PADDING};
    const pel_point whole = {card.width + 2 * SHEET_MARGIN, card.height + 2 * SHEET_MARGIN};
    const float scale = fminf(display_density(display),
                              fminf((float)window.x / whole.x, (float)window.y / whole.y));
    struct sheet sheet;
    struct problem problem;
    if (!picture_init(&sheet.picture, (uint32_t)ceilf(whole.x * scale),
                      (uint32_t)ceilf(whole.y * scale), &problem)) {
        sheet.picture = (struct picture){0};
    }
    sheet.canvas = canvas_create(&sheet.picture);
    cairo_scale(sheet.canvas, scale, scale);
    paint_box(sheet.canvas, (pel_rect){card.x - 1, card.y - 1, card.width + 2, card.height + 2},
              PADDING + 1, 0xffffff30U);
    paint_box(sheet.canvas, card, PADDING, ground);
    cairo_translate(sheet.canvas, card.x + PADDING, card.y + PADDING);
    return sheet;
}

static void sheet_end(struct sheet *sheet, struct display *display, enum panel_name name,
                      pel_point anchor) {
    cairo_destroy(sheet->canvas);
    display_set_panel(display, name, sheet->picture.bytes ? &sheet->picture : NULL, anchor);
    picture_finish(&sheet->picture);
}

static void show_message(struct display *display, enum panel_name name, const char *message,
                         uint32_t ground, pel_point anchor) {
    if (!message) {
        display_set_panel(display, name, NULL, anchor);
        return;
    }
    const float window = (float)display_pixels(display).x / display_density(display);
    const float room = CLAMP(window - 2 * (SHEET_MARGIN + PADDING), KEY_COLUMN, WIDEST_MESSAGE);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    const struct text text = {valid, "Medium 14", color_of(WHITE), TEXT_START, TEXT_START};
    const pel_point size = text_measure(&text, (pel_point){room, MESSAGE_HEIGHT});
    struct sheet sheet = sheet_begin(display, size, ground);
    paint_passage(sheet.canvas, (pel_rect){0, 0, room, MESSAGE_HEIGHT}, &text);
    sheet_end(&sheet, display, name, anchor);
}

void panel_show_notice(struct display *display, const char *text) {
    show_message(display, PANEL_NOTICE, text, GROUND, (pel_point){0.5F, 0.87F});
}

void panel_show_error(struct display *display, const char *text) {
    show_message(display, PANEL_ERROR, text, ERROR_GROUND, (pel_point){0.5F, 1});
}

/* Lines of two columns, which a tab divides. */
static void paint_table(cairo_t *canvas, pel_rect rect, float first_column, char **lines) {
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "\t", 2);
        if (cells[0] && cells[1]) {
            paint_text(canvas, (pel_rect){0, rect.y, first_column, LINE}, faint, cells[0]);
            paint_text(canvas, (pel_rect){first_column, rect.y, rect.width - first_column, LINE},
                       plain, cells[1]);
        }
        rect.y += LINE;
    }
}

void panel_show_keys(struct display *display, const char *lines) {
    const pel_point middle = {0.5F, 0.5F};
    if (!lines) {
        display_set_panel(display, PANEL_KEYS, NULL, middle);
        return;
    }
    g_auto(GStrv) rows = g_strsplit(lines, "\n", -1);
    const pel_point size = {KEYS_WIDTH, (float)(g_strv_length(rows) * LINE)};
    struct sheet sheet = sheet_begin(display, size, GROUND);
    paint_table(sheet.canvas, (pel_rect){0, 0, size.x, size.y}, KEY_COLUMN, rows);
    sheet_end(&sheet, display, PANEL_KEYS, middle);
}

static double milliseconds(int64_t nanoseconds) {
    return (double)nanoseconds / 1e6;
}

/* The budget is a line at three quarters of the height. */
static void paint_graph(cairo_t *canvas, float top, const struct history *history,
                        int64_t budget_ns) {
    const float budget_height = GRAPH_HEIGHT * 0.75F;
    const float bottom = top + GRAPH_HEIGHT;
    paint_box(canvas, (pel_rect){0, top, GRAPH_WIDTH, GRAPH_HEIGHT}, 0, 0xffffff10U);
    for (size_t age = 0; age < MIN(history->count, HISTORY_FRAMES); age++) {
        const int64_t cost = history->frames[(history->count - 1 - age) % HISTORY_FRAMES].total_ns;
        const float height = CLAMP(budget_height * (float)cost / (float)budget_ns, 1, GRAPH_HEIGHT);
        const float x = (float)(GRAPH_WIDTH - (age + 1) * BAR_PITCH);
        paint_box(canvas, (pel_rect){x, bottom - height, BAR_PITCH - 1, height}, 0,
                  cost > budget_ns ? ALARM : CALM);
    }
    paint_box(canvas, (pel_rect){0, bottom - budget_height, GRAPH_WIDTH, 1}, 0, FAINT);
}

struct tiers {
    unsigned full, half, quarter;
};

static void count_tiers(const pel_renderer *renderer, const pel_node *group, struct tiers *tiers) {
    for (pel_node *node = pel_node_first_child(group); node; node = pel_node_next_sibling(node)) {
        pel_pane_stats stats = {.struct_size = sizeof stats};
        if (pel_renderer_pane_stats(renderer, node, &stats) == PEL_OK) {
            tiers->full += stats.fraction >= 1;
            tiers->half += stats.fraction >= 0.5F && stats.fraction < 1;
            tiers->quarter += stats.fraction < 0.5F;
        }
        count_tiers(renderer, node, tiers);
    }
}

static void append_tiers(GString *text, const struct screen *screen, pel_scene *scene) {
    struct tiers tiers = {0};
    count_tiers(screen->renderer, pel_scene_root(scene), &tiers);
    g_string_append_printf(text, "Panes\t%u full, %u at half or more, %u below\nGiven up\t",
                           tiers.full, tiers.half, tiers.quarter);
    const uint32_t degraded = screen->stats.degraded;
    for (uint32_t bit = 1; pel_degraded_name(bit); bit *= 2) {
        g_string_append_printf(text, "%s%s", degraded & bit ? pel_degraded_name(bit) : "",
                               degraded & bit ? " " : "");
    }
    g_string_append(text, degraded ? "\n" : "nothing\n");
}

static char **figure_lines(const struct screen *screen, pel_scene *scene) {
    const pel_stats *stats = &screen->stats;
    const double pixels = (double)screen->front.width * screen->front.height;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(text, "Stages\tplan %.2f, backdrop %.2f, draw %.2f ms\n",
                           milliseconds(stats->plan_ns), milliseconds(stats->backdrop_ns),
                           milliseconds(stats->draw_ns));
    g_string_append_printf(text, "Damage\t%.1f%% of %d × %d; %.1f%% blurred\n",
                           100 * (double)stats->damage_px / pixels, screen->front.width,
                           screen->front.height, 100 * (double)stats->blurred_px / pixels);
    append_tiers(text, screen, scene);
    g_string_append_printf(text, "Images\t%u smooth, %u nearest\n", (unsigned)stats->filter_smooth,
                           (unsigned)stats->filter_nearest);
    g_string_append_printf(text, "Cache\t%u hits, %u misses, %u fallbacks, %.1f MiB\n",
                           (unsigned)stats->scaled_hits, (unsigned)stats->scaled_misses,
                           (unsigned)stats->scaled_fallbacks, mebibytes(stats->scaled_bytes));
    g_string_append_printf(text, "Memory\t%.1f MiB, backdrops %.1f; %u allocations",
                           mebibytes(stats->memory_bytes), mebibytes(stats->backdrop_bytes),
                           (unsigned)stats->allocations);
    return g_strsplit(text->str, "\n", FIGURE_LINES);
}

void panel_show_overlay(struct display *display, const struct history *history,
                        const struct screen *screen, pel_scene *scene, int64_t budget_ns) {
    const pel_point corner = {0, 0};
    if (!history) {
        display_set_panel(display, PANEL_OVERLAY, NULL, corner);
        return;
    }
    const pel_rect heading = {0, 0, GRAPH_WIDTH, LINE + 4};
    const float table_top = heading.height + GRAPH_HEIGHT + PADDING;
    const pel_rect table = {0, table_top, GRAPH_WIDTH, FIGURE_LINES * LINE};
    struct sheet sheet =
        sheet_begin(display, (pel_point){GRAPH_WIDTH, table.y + table.height}, GROUND);
    g_autofree char *cost = g_strdup_printf("%.2f ms", milliseconds(screen->stats.total_ns));
    g_autofree char *budget = g_strdup_printf("budget %.2f ms · %s", milliseconds(budget_ns),
                                              pel_isa_name(screen->options.isa));
    g_auto(GStrv) lines = figure_lines(screen, scene);
    paint_text(sheet.canvas, heading, (struct font){"Bold 18", WHITE, TEXT_START}, cost);
    paint_text(sheet.canvas, heading, (struct font){faint.description, FAINT, TEXT_END}, budget);
    paint_graph(sheet.canvas, heading.height + PADDING / 2.0F, history, budget_ns);
    paint_table(sheet.canvas, table, FIGURE_COLUMN, lines);
    sheet_end(&sheet, display, PANEL_OVERLAY, corner);
}
