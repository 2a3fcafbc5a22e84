/* The configuration file. docs/shell.md describes its keys. */
#ifndef SHELL_CONFIG_H
#define SHELL_CONFIG_H

#include "common/problem.h"

#include <pellucid/pellucid.h>
#include <xkbcommon/xkbcommon.h>

#define SLIDER_PLACEHOLDER "{}"

enum {
    MOST_LAUNCHERS = 9,
    MOST_TILES = 8,
    MOST_SLIDERS = 4,
    MOST_CONFIGURED_BINDINGS = 100,
    MOST_BINDINGS = MOST_CONFIGURED_BINDINGS + 6 /* with the defaults */
};

struct launcher {
    char *name, *symbol;
    char *icon; /* a path, or NULL */
    char **command;
    pel_color color;
    bool styled; /* the file chose its looks, so the app's own icon is not used */
};

/* What the shell can do by itself for a key or a button. */
enum action {
    ACTION_NONE,
    ACTION_DECK,
    ACTION_SHADE,
    ACTION_LAUNCHER,
    ACTION_KEYBOARD,
    ACTION_ROTATE,
    ACTION_LOCK,
    ACTION_SLEEP,
    /* These are the shade's switches. */
    ACTION_PRIVATE,
    ACTION_DARK,
    ACTION_GLASS,
    ACTION_MOTION
};

/* The same bits as wlroots gives them. */
enum modifier {
    MODIFIER_SHIFT = 1,
    MODIFIER_CTRL = 4,
    MODIFIER_ALT = 8,
    MODIFIER_SUPER = 64
};

struct binding {
    xkb_keysym_t symbol; /* in lower case */
    uint32_t modifiers;
    char **command;  /* or NULL */
    uint32_t action; /* an enum action, if there is no command */
    bool while_locked;
};

struct tile {
    char *name;
    char *symbol; /* or NULL */
    char **command;
    bool confirm;
};

struct slider {
    char *name;
    char **set, **get; /* the second may be NULL */
};

enum behind {
    BEHIND_NOTHING,
    BEHIND_BLUR,
    BEHIND_GLASS
};

struct config {
    float scale;
    pel_transform transform;
    pel_format format;
    char *wallpaper; /* a path, or NULL for the built-in picture or the plain colour */
    bool plain_wallpaper;
    pel_color wallpaper_color;
    bool status_bar, clock;
    bool dark, reduce_motion, reduce_transparency, increase_contrast, effects;
    pel_filter motion_filter;
    float budget; /* a share of the refresh period; 0 for none */
    pel_deck_options deck;
    struct launcher launchers[MOST_LAUNCHERS];
    size_t launcher_count;
    GPtrArray *start;                           /* commands */
    GHashTable *private_ids, *blurred, *glazed; /* sets of names */
    bool shows_dock, kiosk, xwayland;

    char **keyboard, **lock; /* commands, or NULL */
    struct binding bindings[MOST_BINDINGS];
    struct tile tiles[MOST_TILES];
    struct slider sliders[MOST_SLIDERS];
    size_t binding_count, tile_count, slider_count;
    bool keyboard_named, tiles_named, sliders_named; /* by the file, in place of the defaults */
};

/* With a NULL path, reads the file that the XDG rules find, if any. On failure `config` is left
 * as it was; on success, what it held is freed. */
bool config_load(struct config *config, const char *path, struct problem *problem);
void config_finish(struct config *config);

/* `name` is an app id or a layer's namespace, and may be NULL. */
enum behind config_behind(const struct config *config, const char *name);

/* What is bound to a key, or NULL. */
const struct binding *config_binding(const struct config *config, xkb_keysym_t symbol,
                                     uint32_t modifiers);

/* Adds the keys, tiles and sliders that act on the machine, as far as their programs are
 * installed. It is only for a shell that drives the machine's own screen. */
void config_add_machine_defaults(struct config *config);

#endif
