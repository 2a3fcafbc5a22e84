/* From the top: bars, a card's title, the card, the dock, and bars again. Cards stay as large as
 * the configuration asks, and in the middle of the panel, as far as that leaves room. */
#include "ui.h"

#include <math.h>

enum {
    ROOMY_HEIGHT = 640, /* with less, the title and the dock shrink */
    TITLE_HEIGHT = 56,
    MARGIN = 16,
    ABOVE_DOCK = 14
};

#define LEAST_UNIT 0.5F
#define LEAST_CARD_SCALE 0.1F

static void fit_deck(struct ui *ui, pel_rect room) {
    const pel_rect panel = ui->core->panel;
    const float middle = panel.width / 2;
    const float widest = 2 * fminf(middle - room.x, room.x + room.width - middle);
    const float fitting = fminf(room.height / panel.height, widest / panel.width);
    pel_deck_options options = ui->config->deck;
    options.width = panel.width;
    options.height = panel.height;
    options.scale = ui->core->scale;
    options.card_scale = fmaxf(fminf(options.card_scale, fitting), LEAST_CARD_SCALE);
    options.radius = options.radius > 0 ? options.radius : 26 * ui->layout.unit;
    pel_deck_set_options(ui->clients->deck, &options);
    const float height = panel.height * options.card_scale;
    const float centred = (panel.height - height) / 2;
    ui->layout.card_scale = options.card_scale;
    ui->clients->deck_shift =
        fmaxf(fminf(centred, room.y + room.height - height), room.y) - centred;
}

void layout_update(struct ui *ui) {
    struct layout *layout = &ui->layout;
    const pel_rect area = rect_from_box(ui->clients->free_area);
    const pel_rect panel = ui->core->panel;
    /* New figures would end the gesture, so a bar that comes or goes waits for it. */
    if (deck_state(ui->clients).moving && layout->panel.x == panel.width &&
        layout->panel.y == panel.height) {
        return;
    }
    const pel_point dock = dock_size(ui);
    layout->panel = (pel_point){panel.width, panel.height};
    layout->unit = fminf(fmaxf(area.height / ROOMY_HEIGHT, LEAST_UNIT), 1);
    layout->dock_unit = fminf(layout->unit, area.width / (dock.x + 2 * MARGIN));
    layout->title_height = roundf(TITLE_HEIGHT * layout->unit);
    const float width = roundf(dock.x * layout->dock_unit);
    const float height = roundf(dock.y * layout->dock_unit);
    const float base = roundf(area.y + area.height - MARGIN * layout->unit);
    layout->dock =
        (pel_rect){roundf(area.x + (area.width - width) / 2), base - height, width, height};
    const float top = area.y + layout->title_height;
    const float bottom = ui->config->shows_dock ? layout->dock.y - ABOVE_DOCK * layout->unit : base;
    fit_deck(ui, (pel_rect){area.x, top, area.width, bottom - top});
}
