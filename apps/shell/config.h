/* The configuration file. docs/shell.md describes its keys. */
#ifndef SHELL_CONFIG_H
#define SHELL_CONFIG_H

#include "common/problem.h"

#include <pellucid/pellucid.h>

enum {
    MOST_LAUNCHERS = 9
};

struct launcher {
    char *name, *symbol;
    char *icon; /* a path, or NULL */
    char **command;
    pel_color color;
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
};

/* With a NULL path, reads the file that the XDG rules find, if any. On failure `config` is left
 * as it was; on success, what it held is freed. */
bool config_load(struct config *config, const char *path, struct problem *problem);
void config_finish(struct config *config);

/* `name` is an app id or a layer's namespace, and may be NULL. */
enum behind config_behind(const struct config *config, const char *name);

/* config_dock.c: fills an empty dock with common apps that are installed. */
void config_find_launchers(struct config *config);

#endif
