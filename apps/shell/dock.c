/* The launchers. They rise as the deck opens, in place of the handle that hints at the swipe. */
#include "shell.h"

#include <math.h>

enum {
    ICON_SIDE = 64,
    ICON_GAP = 22,
    PADDING = 14,
    MARGIN = 16,
    HANDLE_WIDTH = 132,
    HANDLE_HEIGHT = 5,
    HANDLE_RISE = 13
};

struct layout {
    pel_rect glass;
    float unit; /* below 1 on a panel too small for the usual sizes */
};

static float presence(const struct shell *shell) {
    const pel_deck_state state = deck_state(shell);
    return state.count == 0 ? 1 : state.openness;
}

static struct layout lay_out(const struct shell *shell) {
    const pel_rect panel = shell->panel;
    const float width = (float)shell->config.launcher_count * (ICON_SIDE + ICON_GAP) + ICON_GAP;
    const float height = ICON_SIDE + 2 * PADDING;
    const float below_cards = panel.height * (1 - shell->config.deck.card_scale) / 2;
    const float by_height = fmaxf(below_cards / (height + MARGIN + PADDING), 0.6F);
    const float unit = fminf(fminf(1, by_height), panel.width / (width + 2 * MARGIN));
    const float rise = (height + MARGIN) * unit * presence(shell);
    const pel_rect glass = {roundf((panel.width - width * unit) / 2), roundf(panel.height - rise),
                            roundf(width * unit), roundf(height * unit)};
    return (struct layout){glass, unit};
}

static pel_rect icon_rect(struct layout layout, size_t index) {
    const float left = ICON_GAP + (float)index * (ICON_SIDE + ICON_GAP);
    return (pel_rect){layout.glass.x + left * layout.unit, layout.glass.y + PADDING * layout.unit,
                      ICON_SIDE * layout.unit, ICON_SIDE * layout.unit};
}

void dock_init(struct shell *shell) {
    struct dock *dock = &shell->chrome.dock;
    dock->handle = node_add(shell->levels[LEVEL_DOCK], PEL_NODE_RECT);
    dock->glass = node_add(shell->levels[LEVEL_DOCK], PEL_NODE_GLASS);
    pel_node_set_radius(dock->handle, HANDLE_HEIGHT);
    pel_node_set_color(dock->handle, (pel_color){0.55F, 0.55F, 0.58F, 0.7F});
    pel_style *style = NULL;
    pel_style_create(shell->scene, PEL_PRESET_CLEAR, &style);
    pel_style_set_number(style, PEL_STYLE_BLUR, 3);
    pel_style_set_number(style, PEL_STYLE_BAND, 24);
    pel_style_set_number(style, PEL_STYLE_DEPTH, 30);
    pel_style_set_color(style, PEL_STYLE_TINT, (pel_color){1, 1, 1, 0.16F});
    pel_node_set_style(dock->glass, style);
    pel_style_destroy(style);
}

void dock_show(struct shell *shell) {
    struct dock *dock = &shell->chrome.dock;
    const struct layout layout = lay_out(shell);
    const bool shown = shell->config.launcher_count > 0 && presence(shell) > 0;
    pel_node_set_rect(dock->handle,
                      (pel_rect){(shell->panel.width - HANDLE_WIDTH) / 2,
                                 shell->panel.height - HANDLE_RISE, HANDLE_WIDTH, HANDLE_HEIGHT});
    pel_node_set_opacity(dock->handle, 1 - 4 * presence(shell));
    pel_node_set_visible(dock->glass, shown);
    pel_node_set_rect(dock->glass, layout.glass);
    pel_node_set_radius(dock->glass, layout.glass.height * 0.36F);
    for (size_t i = 0; i < shell->config.launcher_count; i++) {
        const struct launcher *launcher = &shell->config.launchers[i];
        label_show(&dock->icons[i], shell, shell->levels[LEVEL_DOCK], icon_rect(layout, i),
                   &(struct lettering){
                       .text = launcher->symbol, .tile = launcher->color, .icon = launcher->icon});
        pel_node_set_visible(dock->icons[i].node, shown);
        pel_node_set_opacity(dock->icons[i].node, contacts_press(shell, (int)i) ? 0.6F : 1);
    }
}

int dock_launcher_at(const struct shell *shell, pel_point point) {
    const struct layout layout = lay_out(shell);
    for (size_t i = 0; i < shell->config.launcher_count && !deck_state(shell).focus; i++) {
        const pel_rect icon = icon_rect(layout, i);
        const float gap = ICON_GAP * layout.unit;
        if (rect_holds(
                (pel_rect){icon.x - gap / 2, layout.glass.y, icon.width + gap, layout.glass.height},
                point)) {
            return (int)i;
        }
    }
    return -1;
}

void dock_launch(struct shell *shell, int index) {
    if (index >= 0 && (size_t)index < shell->config.launcher_count) {
        shell_launch(shell->config.launchers[index].command);
    }
}
