#include "ui.h"

#include "clients/layer.h"

/* The part whose buttons and sliders lie on a level, for those that have any. */
static const enum part parts_with_boards[LEVEL_COUNT] = {
    [LEVEL_ALERT] = PART_ALERT, [LEVEL_LAUNCHER] = PART_LAUNCHER, [LEVEL_SHADE] = PART_SHADE};

bool ui_init(struct ui *ui) {
    pel_node *root = pel_scene_root(ui->core->scene);
    for (size_t i = 0; i < LEVEL_COUNT; i++) {
        ui->levels[i] = node_add(root, PEL_NODE_GROUP);
        if (parts_with_boards[i] != PART_NONE) {
            board_init(&ui->boards[parts_with_boards[i]], &ui->widgets, root);
        }
    }
    labels_init(&ui->labels, ui->processes);
    widgets_init(&ui->widgets, &ui->labels);
    ui->apps = apps_load();
    dock_init(ui);
    return launcher_init(ui) && shade_init(ui);
}

void ui_finish(struct ui *ui) {
    if (!ui->apps) {
        return;
    }
    sliders_reset(ui);
    for (size_t i = 0; i < PART_COUNT; i++) {
        board_clear(&ui->boards[i]);
    }
    labels_finish(&ui->labels);
    pel_spring_destroy(ui->shade.spring);
    pel_spring_destroy(ui->launcher.spring);
    pel_spring_destroy(ui->launcher.scroll);
    g_string_free(ui->launcher.query, true);
    g_ptr_array_unref(ui->launcher.found);
    g_ptr_array_unref(ui->apps);
}

static void apply_theme(struct ui *ui) {
    const struct config *config = ui->config;
    pel_node *root = pel_scene_root(ui->core->scene);
    pel_node_set_theme(root, PEL_THEME_DARK, config->dark);
    pel_node_set_theme(root, PEL_THEME_REDUCE_MOTION, config->reduce_motion);
    pel_node_set_theme(root, PEL_THEME_REDUCE_TRANSPARENCY, config->reduce_transparency);
    pel_node_set_theme(root, PEL_THEME_INCREASE_CONTRAST, config->increase_contrast);
    pel_node_set_theme(root, PEL_THEME_EFFECTS, config->effects);
    pel_deck_set_reduced_motion(ui->clients->deck, config->reduce_motion || config->kiosk);
    pel_renderer_set_motion_filter(ui->output->renderer, config->motion_filter);
    /* Denser than the preset's, so that small text reads over any window. */
    pel_style_set_color(ui->shade.style, PEL_STYLE_TINT,
                        config->dark ? (pel_color){0.04F, 0.05F, 0.13F, 0.68F}
                                     : (pel_color){1, 1, 1, 0.66F});
    widgets_set_dark(&ui->widgets, config->dark);
    core_wake(ui->core);
}

void ui_configure(struct ui *ui) {
    ui->wallpaper_width = 0;
    ui->shade.selected = ui->shade.armed = -1;
    /* Its controls may have other indices now. */
    board_clear(&ui->boards[PART_SHADE]);
    labels_forget(&ui->labels);
    sliders_reset(ui);
    apply_theme(ui);
    if (ui->config->kiosk) {
        ui_close_sheets(ui);
        pel_deck_back(ui->clients->deck, time_now());
    }
}

void ui_aim(struct ui *ui, pel_spring *spring, float target) {
    if (ui->config->reduce_motion) {
        pel_spring_jump(spring, target);
    } else {
        pel_spring_set_target(spring, time_now(), target);
    }
    core_wake(ui->core);
}

void ui_close_sheets(struct ui *ui) {
    shade_set_open(ui, false);
    launcher_set_open(ui, false);
}

bool ui_wants_keys(const struct ui *ui) {
    return !ui->clients->lock.locked && (ui->shade.open || ui->launcher.open);
}

bool ui_moving(const struct ui *ui, int64_t now) {
    for (size_t i = 0; i < PART_COUNT; i++) {
        if (board_is_moving(&ui->boards[i])) {
            return true;
        }
    }
    return !pel_spring_arrived(ui->shade.spring, now) ||
           !pel_spring_arrived(ui->launcher.spring, now) ||
           !pel_spring_arrived(ui->launcher.scroll, now);
}

static struct sights sights_now(const struct ui *ui) {
    const pel_deck_state state = deck_state(ui->clients);
    return (struct sights){state.count, state.openness > 0,
                           ui->shade.open || ui->grip.part == PART_SHADE, ui->launcher.open};
}

bool ui_has_news(const struct ui *ui) {
    const struct sights now = sights_now(ui);
    const struct sights last = ui->stated;
    return now.cards > last.cards || now.deck > last.deck || now.shade > last.shade ||
           now.launcher > last.launcher;
}

/* The actions that would leave a kiosk's app, or get past the lock. */
static void navigate(struct ui *ui, enum action action) {
    if (ui->config->kiosk || ui->clients->lock.locked) {
        return;
    }
    if (action == ACTION_SHADE) {
        shade_set_open(ui, !ui->shade.open);
        return;
    }
    const bool launcher = action == ACTION_LAUNCHER && (ui->shade.open || !ui->launcher.open);
    shade_set_open(ui, false);
    launcher_set_open(ui, launcher);
    if (action == ACTION_DECK) {
        pel_deck_enter(ui->clients->deck, time_now());
    }
}

void ui_act(struct ui *ui, enum action action) {
    struct config *config = ui->config;
    struct card *card = card_from_id(deck_state(ui->clients).current);
    switch (action) {
    case ACTION_DECK:
    case ACTION_SHADE:
    case ACTION_LAUNCHER:
        navigate(ui, action);
        break;
    case ACTION_KEYBOARD:
        shade_set_open(ui, false);
        screen_keyboard_toggle(ui->clients);
        break;
    case ACTION_ROTATE:
        output_rotate(ui->output);
        break;
    case ACTION_LOCK:
        lock_start(ui->clients);
        break;
    case ACTION_SLEEP:
        if (ui->output->wanted.enabled) {
            lock_start(ui->clients);
        }
        output_set_power(ui->output, !ui->output->wanted.enabled);
        break;
    case ACTION_PRIVATE:
        if (card) {
            card->marked_private = !card->marked_private;
        }
        break;
    default:
        config->dark ^= action == ACTION_DARK;
        config->reduce_transparency ^= action == ACTION_GLASS;
        config->reduce_motion ^= action == ACTION_MOTION;
        apply_theme(ui);
    }
    core_wake(ui->core);
}

void ui_update(struct ui *ui) {
    layers_arrange(ui->clients, ui->config->status_bar ? STATUS_BAR_HEIGHT : 0);
    layout_update(ui);
    shade_update(ui);
    sliders_update(ui);
    icons_update(&ui->labels.icons);
}

static bool is_visible(const struct ui *ui, enum level level) {
    const bool open = !ui->clients->lock.locked;
    switch (level) {
    case LEVEL_LOCK:
    case LEVEL_KEYBOARD:
        return true;
    case LEVEL_BACKGROUND:
    case LEVEL_BOTTOM:
        return open && !cards_cover_panel(ui);
    case LEVEL_DOCK:
    case LEVEL_TOP:
        return open && !deck_shows_fullscreen(ui->clients);
    case LEVEL_STATUS_BAR:
        return status_bar_is_shown(ui);
    default:
        return open;
    }
}

static void show_level(struct ui *ui, enum level level, struct row *row, int64_t now) {
    static const enum stratum strata[LEVEL_COUNT] = {
        [LEVEL_BACKGROUND] = STRATUM_BACKGROUND,
        [LEVEL_BOTTOM] = STRATUM_BOTTOM,
        [LEVEL_TOP] = STRATUM_TOP,
        [LEVEL_OVERLAY] = STRATUM_OVERLAY,
        [LEVEL_KEYBOARD] = STRATUM_KEYBOARD,
    };
    struct wlr_surface *lock_screen = lock_surface(&ui->clients->lock);
    switch (level) {
    case LEVEL_WALLPAPER:
        wallpaper_show(ui, row);
        break;
    case LEVEL_CARDS:
        cards_show(ui, row);
        break;
    case LEVEL_TITLES:
        titles_show(ui, row);
        break;
    case LEVEL_DOCK:
        dock_show(ui, row);
        break;
    case LEVEL_ALERT:
        alert_show(ui, row);
        break;
    case LEVEL_LAUNCHER:
        launcher_show(ui, row, now);
        break;
    case LEVEL_STATUS_BAR:
        status_bar_show(ui, row, now);
        break;
    case LEVEL_SHADE:
        shade_show(ui, row, now);
        break;
    case LEVEL_LOCK:
        if (lock_screen) {
            mirror_show(row, lock_screen, (struct placement){.scale = 1});
        }
        break;
    default:
        layers_show(ui->clients, strata[level], row);
    }
}

void ui_show(struct ui *ui, int64_t now) {
    pel_color background = ui->clients->lock.locked ? (pel_color){0} : ui->config->wallpaper_color;
    background.a = 1;
    pel_scene_set_background(ui->core->scene, background);
    ui->secret = ui->cover = NULL;
    ui->stated = sights_now(ui);
    for (size_t i = 0; i < PART_COUNT; i++) {
        board_begin(&ui->boards[i], now);
    }
    for (enum level level = 0; level < LEVEL_COUNT; level++) {
        const bool visible = is_visible(ui, level);
        pel_node_set_visible(ui->levels[level], visible);
        if (visible) {
            struct row row = row_begin(ui->levels[level]);
            show_level(ui, level, &row, now);
            row_end(&row);
        }
    }
    for (size_t i = 0; i < PART_COUNT; i++) {
        board_end(&ui->boards[i]);
    }
    labels_sweep(&ui->labels);
}

void ui_hide_secrets(struct ui *ui, bool hidden) {
    if (ui->secret) {
        pel_node_set_visible(ui->secret, !hidden);
        pel_node_set_visible(ui->cover, hidden);
        /* Its keys light up as they are pressed. */
        pel_node_set_visible(ui->levels[LEVEL_KEYBOARD], !hidden);
    }
}
