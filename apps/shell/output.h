/* The one output that the shell draws on. Any others wait their turn. */
#ifndef SHELL_OUTPUT_H
#define SHELL_OUTPUT_H

#include "compat.h"
#include "shared/canvas.h"

#include <glib.h>

struct output {
    struct wlr_output *wlr; /* NULL while there is none */
    GQueue connected;
    struct hooks hooks;
    float scale;
    bool off;
    struct canvas canvas;
};

/* A hook, whose owner is the shell. */
void output_adopt(void *owner, void *wlr_output);

/* Applies the configuration and `off`, and lays everything out for the result. */
void output_configure(struct shell *shell);
void output_set_power(struct shell *shell, bool on);

bool output_ready(const struct shell *shell);

/* Draws and commits the scene as it has been stated. */
bool output_draw(struct shell *shell, int64_t now);

#endif
