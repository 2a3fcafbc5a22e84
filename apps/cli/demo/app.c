#include "app.h"

#include "chrome.h"

#include <math.h>

/* The apps' clocks start again before the song or the timer would run out. */
#define LOOP_SECONDS 128

static void paint_window(cairo_t *canvas, const struct surface *surface) {
    ((const struct client *)surface->data)->paint(canvas, surface->kit->photos);
}

static void paint_name(cairo_t *canvas, const struct surface *surface) {
    paint_title(canvas, surface->data);
}

void app_init(struct app *app, struct kit *kit, const struct client *client) {
    const pel_rect title = {0, 0, TITLE_WIDTH, TITLE_HEIGHT};
    *app = (struct app){
        .client = client,
        .window = add_surface(kit, NULL, SCREEN_RECT, paint_window, client),
        .title = add_surface(kit, NULL, title, paint_name, client),
    };
    app->window->picture.opaque = true;
}

void app_finish(struct app *app) {
    cairo_pattern_destroy(app->still);
}

static pel_box live_pixels(const struct app *app) {
    const struct picture *picture = &app->window->picture;
    const double across = (double)picture->width / SCREEN_WIDTH;
    const double down = (double)picture->height / SCREEN_HEIGHT;
    const pel_box live = app->client->live;
    return (pel_box){(int32_t)floor(live.x0 * across), (int32_t)floor(live.y0 * down),
                     (int32_t)ceil(live.x1 * across), (int32_t)ceil(live.y1 * down)};
}

void app_commit(struct app *app, int64_t time_ns) {
    struct kit *kit = app->window->kit;
    const bool fresh = app->still_scale != kit->scale;
    if (!fresh && app->drawn_ns == time_ns) {
        return;
    }
    cairo_t *canvas = app->window->canvas;
    const pel_box box = live_pixels(app);
    cairo_matrix_t logical;
    cairo_get_matrix(canvas, &logical);
    cairo_save(canvas);
    cairo_identity_matrix(canvas);
    cairo_rectangle(canvas, box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0);
    cairo_clip(canvas);
    if (fresh) {
        cairo_pattern_destroy(app->still);
        cairo_push_group(canvas);
        cairo_set_source_surface(canvas, cairo_get_target(canvas), 0, 0);
        cairo_paint(canvas);
        app->still = cairo_pop_group(canvas);
        app->still_scale = kit->scale;
    }
    cairo_set_source(canvas, app->still);
    cairo_paint(canvas);
    cairo_set_matrix(canvas, &logical);
    app->client->paint_live(canvas, fmod((double)time_ns / 1e9, LOOP_SECONDS));
    cairo_restore(canvas);
    cairo_surface_flush(cairo_get_target(canvas));
    app->drawn_ns = time_ns;
    check(kit, pel_image_damage(app->window->image, &box, 1));
}
