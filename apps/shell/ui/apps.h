/* The installed apps, from their .desktop files. */
#ifndef SHELL_UI_APPS_H
#define SHELL_UI_APPS_H

#include "base/processes.h"

struct app {
    char *path;
    char *name;
    char *icon;       /* a name in the icon theme, a path, or NULL */
    char *words;      /* that a search looks in */
    char *aliases[3]; /* its id, window class and program, by which a window is matched to it */
    bool listed;      /* it is meant to be offered to the user */
};

/* Returns a new array of them all, in the order of their names. */
GPtrArray *apps_load(void);

/* The app with this app id or program, or NULL. `name` may be NULL. */
const struct app *apps_find(const GPtrArray *apps, const char *name);
bool app_matches(const struct app *app, const char *query);
void app_launch(const struct app *app, struct processes *processes);

#endif
