#include "phone.h"

#include "chrome.h"

#include <math.h>
#include <pellucid/pellucid.h>

enum {
    CARD_COUNT = 4,
    CARD_TOP = 144,
    CARD_GAP = 20,
    CARD_RADIUS = 34,
    TITLE_RISE = TITLE_HEIGHT + 14,
    ICON_SIDE = 76,
    ICON_PITCH = 116,
    DOCK_RADIUS = 48,
};

static const double deck_scale = 0.8;
static const pel_rect screen_rect = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};
static const pel_rect dock_rect = {28, 1078, SCREEN_WIDTH - 56, 128};
static const struct client *const clients[CARD_COUNT] = {&music_client, &trail_client,
                                                         &gallery_client, &recipe_client};

/* A picture of the demo's own, and the node that shows it. */
struct surface {
    struct picture picture;
    cairo_t *canvas;
    pel_image *image;
    pel_node *node;
};

struct card {
    struct surface window, title, icon;
    cairo_pattern_t *still; /* what lies under the client's live part */
};

struct phone {
    pel_scene *scene;
    struct picture photos[PHOTO_COUNT];
    struct card cards[CARD_COUNT];
    struct surface wallpaper, status_bar;
    pel_node *marker;
    pel_status status; /* the first failure. The library refuses the NULL handles that follow */
};

static void check(struct phone *phone, pel_status status) {
    if (phone->status == PEL_OK) {
        phone->status = status;
    }
}

static pel_node *add_node(struct phone *phone, pel_node_type type, pel_rect rect) {
    pel_node *node = NULL;
    check(phone, pel_node_create(pel_scene_root(phone->scene), type, &node));
    check(phone, pel_node_set_rect(node, rect));
    return node;
}

/* The surface is painted afterwards, before the first frame reads it. */
static cairo_t *add_surface(struct phone *phone, struct surface *surface, pel_rect rect,
                            bool opaque) {
    struct problem problem;
    if (!picture_init(&surface->picture, (uint32_t)rect.width, (uint32_t)rect.height, &problem)) {
        check(phone, PEL_ERROR_MEMORY);
    }
    surface->picture.opaque = opaque;
    surface->canvas = canvas_create(&surface->picture);
    surface->node = add_node(phone, PEL_NODE_IMAGE, rect);
    const pel_pixels pixels = picture_pixels(&surface->picture);
    check(phone, pel_image_create(phone->scene, &pixels, &surface->image));
    check(phone, pel_node_set_image(surface->node, surface->image));
    return surface->canvas;
}

static void surface_finish(struct surface *surface) {
    cairo_destroy(surface->canvas);
    picture_finish(&surface->picture);
}

static void add_card(struct phone *phone, struct card *card, const struct client *client) {
    cairo_t *canvas = add_surface(phone, &card->window, screen_rect, true);
    client->paint(canvas, phone->photos);
    check(phone,
          pel_node_set_shadow(card->window.node, 10, (pel_point){0, 8}, color_of(0x00000090U)));

    const pel_box live = client->live;
    cairo_rectangle(canvas, live.x0, live.y0, live.x1 - live.x0, live.y1 - live.y0);
    cairo_clip(canvas);
    cairo_push_group(canvas);
    cairo_set_source_surface(canvas, cairo_get_target(canvas), 0, 0);
    cairo_paint(canvas);
    card->still = cairo_pop_group(canvas);

    const pel_rect title = {0, 0, TITLE_WIDTH, TITLE_HEIGHT};
    paint_title(add_surface(phone, &card->title, title, false), client);
}

static double icon_middle(double index) {
    return SCREEN_WIDTH / 2.0 + (index - (CARD_COUNT - 1) / 2.0) * ICON_PITCH;
}

static void add_dock(struct phone *phone) {
    pel_style *style = NULL;
    check(phone, pel_style_create(phone->scene, PEL_PRESET_CLEAR, &style));
    check(phone, pel_style_set_number(style, PEL_STYLE_BLUR, 2));
    check(phone, pel_style_set_number(style, PEL_STYLE_SATURATION, 1.3F));
    check(phone, pel_style_set_number(style, PEL_STYLE_BAND, 30));
    check(phone, pel_style_set_number(style, PEL_STYLE_DEPTH, 38));
    check(phone, pel_style_set_number(style, PEL_STYLE_BEVEL, 1.5F));
    check(phone, pel_style_set_color(style, PEL_STYLE_TINT, color_of(0xffffff26U)));
    pel_node *dock = add_node(phone, PEL_NODE_GLASS, dock_rect);
    check(phone, pel_node_set_style(dock, style));
    check(phone, pel_node_set_radius(dock, DOCK_RADIUS));
    check(phone, pel_node_set_shadow(dock, 12, (pel_point){0, 6}, color_of(0x00000060U)));

    for (int i = 0; i < CARD_COUNT; i++) {
        struct surface *icon = &phone->cards[i].icon;
        const pel_rect rect = {(float)(icon_middle(i) - ICON_SIDE / 2.0),
                               dock_rect.y + (dock_rect.height - ICON_SIDE) / 2, ICON_SIDE,
                               ICON_SIDE};
        paint_icon(add_surface(phone, icon, rect, false), clients[i], ICON_SIDE);
        check(phone,
              pel_node_set_radius(icon->node, (float)ICON_SIDE * ICON_ROUNDING / ICON_UNITS));
        check(phone, pel_node_set_shadow(icon->node, 4, (pel_point){0, 3}, color_of(0x00000050U)));
    }
    phone->marker = add_node(phone, PEL_NODE_RECT, (pel_rect){0});
    check(phone, pel_node_set_color(phone->marker, color_of(WHITE)));
    check(phone, pel_node_set_radius(phone->marker, 3));
}

static bool load_photos(struct phone *phone, struct problem *problem) {
    bool done = true;
    for (size_t i = 0; i < PHOTO_COUNT && done; i++) {
        FILE *stream = fmemopen((void *)embedded_files[i].bytes, embedded_files[i].size, "rb");
        if (!stream) {
            return FAIL(problem, "not enough memory");
        }
        done = picture_read(&phone->photos[i], stream, problem);
        fclose(stream);
    }
    return done;
}

static bool build(struct phone *phone, struct problem *problem) {
    check(phone, pel_scene_create(NULL, &phone->scene));
    paint_wallpaper(add_surface(phone, &phone->wallpaper, screen_rect, true), phone->photos);
    for (size_t i = 0; i < CARD_COUNT; i++) {
        add_card(phone, &phone->cards[i], clients[i]);
    }
    const pel_rect status = {0, 0, SCREEN_WIDTH, STATUS_HEIGHT};
    paint_status_bar(add_surface(phone, &phone->status_bar, status, false));
    add_dock(phone);
    return succeeded(phone->status, "build the demo", problem);
}

struct phone *phone_create(struct problem *problem) {
    struct phone *phone = g_new0(struct phone, 1);
    if (load_photos(phone, problem) && build(phone, problem)) {
        return phone;
    }
    phone_destroy(phone);
    return NULL;
}

void phone_destroy(struct phone *phone) {
    if (!phone) {
        return;
    }
    pel_scene_destroy(phone->scene);
    for (size_t i = 0; i < CARD_COUNT; i++) {
        cairo_pattern_destroy(phone->cards[i].still);
        surface_finish(&phone->cards[i].window);
        surface_finish(&phone->cards[i].title);
        surface_finish(&phone->cards[i].icon);
    }
    surface_finish(&phone->wallpaper);
    surface_finish(&phone->status_bar);
    for (size_t i = 0; i < PHOTO_COUNT; i++) {
        picture_finish(&phone->photos[i]);
    }
    g_free(phone);
}

pel_scene *phone_scene(const struct phone *phone) {
    return phone->scene;
}

/* In whole pixels, so that a card keeps its size while it slides. */
static pel_rect card_rect(struct pose pose, int index) {
    const double scale = deck_scale + (1 - deck_scale) * pose.openness;
    const double width = round(SCREEN_WIDTH * scale);
    const double x = (SCREEN_WIDTH - width) / 2 + (index - pose.position) * (width + CARD_GAP);
    return (pel_rect){(float)round(x), (float)round(CARD_TOP * (1 - pose.openness)), (float)width,
                      (float)round(SCREEN_HEIGHT * scale)};
}

static void place_card(struct phone *phone, const struct card *card, pel_rect rect, float closed) {
    check(phone, pel_node_set_rect(card->window.node, rect));
    check(phone, pel_node_set_radius(card->window.node, CARD_RADIUS * closed));
    check(phone, pel_node_set_border(card->window.node, closed, color_of(0xffffff30U)));
    const pel_rect title = {rect.x + 14, rect.y - TITLE_RISE, TITLE_WIDTH, TITLE_HEIGHT};
    check(phone, pel_node_set_rect(card->title.node, title));
    check(phone, pel_node_set_opacity(card->title.node, 3 * closed - 2));
}

static void commit_client(struct phone *phone, const struct card *card, const struct client *client,
                          double time_ms) {
    cairo_t *canvas = card->window.canvas;
    cairo_set_source(canvas, card->still);
    cairo_paint(canvas);
    client->paint_live(canvas, time_ms / 1000);
    cairo_surface_flush(cairo_get_target(canvas));
    check(phone, pel_image_damage(card->window.image, &client->live, 1));
}

bool phone_update(struct phone *phone, struct pose pose, double time_ms, struct problem *problem) {
    for (int i = 0; i < CARD_COUNT; i++) {
        const pel_rect rect = card_rect(pose, i);
        place_card(phone, &phone->cards[i], rect, (float)(1 - pose.openness));
        if (rect.x < SCREEN_WIDTH && rect.x + rect.width > 0) {
            commit_client(phone, &phone->cards[i], clients[i], time_ms);
        }
    }
    const pel_rect marker = {(float)round(icon_middle(pose.position)) - 11,
                             dock_rect.y + dock_rect.height - 16, 22, 5};
    check(phone, pel_node_set_rect(phone->marker, marker));
    return succeeded(phone->status, "animate the demo", problem);
}
