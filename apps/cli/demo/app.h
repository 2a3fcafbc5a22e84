/* One of the demo's clients at work: its buffer and title, which any number of cards may show. */
#ifndef DEMO_APP_H
#define DEMO_APP_H

#include "kit.h"

struct app {
    const struct client *client;
    struct surface *window, *title;
    cairo_pattern_t *still; /* what lies under the client's live part */
    float still_scale;
    int64_t drawn_ns;
};

void app_init(struct app *app, struct kit *kit, const struct client *client);
void app_finish(struct app *app);

/* Draws the live part as it is at that time, and damages it. */
void app_commit(struct app *app, int64_t time_ns);

#endif
