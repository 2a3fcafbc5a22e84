#include "watch.h"

#include <math.h>

#define MIDDLE (WATCH_SIDE / 2.0F)
#define AMBER 0xffa63dffU

enum {
    RIM = 7,
    ARC_RADIUS = 212,
    ARC_WIDTH = 10,
    MARK_RADIUS = 186,
    NUMERAL_RADIUS = 140,
    TWELVE_O_CLOCK = -90 /* in the degrees of pel_path_arc */
};

struct hand {
    float width, length;
    float tail; /* past the axle; if negative, a thin stem joins the hand to it */
    uint32_t color;
};

static const struct hand hands[HAND_COUNT] = {
    {17, 112, -26, WHITE}, {13, 176, -26, WHITE}, {3, 188, 38, AMBER}};
static const pel_rect square = {0, 0, WATCH_SIDE, WATCH_SIDE};

static pel_rect centred(float side) {
    return (pel_rect){MIDDLE - side / 2, MIDDLE - side / 2, side, side};
}

/* Clockwise from twelve o'clock, in whole turns. */
static pel_point on_dial(double turns, float radius) {
    return (pel_point){MIDDLE + radius * (float)sin(2 * G_PI * turns),
                       MIDDLE - radius * (float)cos(2 * G_PI * turns)};
}

static pel_node *add_disc(struct watch *watch, float side, uint32_t color) {
    return add_box(watch->kit, watch->body, centred(side), side, color);
}

static pel_node *add_shaded_disc(struct watch *watch, float side, uint32_t top, uint32_t bottom) {
    const pel_color shades[] = {color_of(top), color_of(bottom)};
    pel_node *disc = add_disc(watch, side, top);
    check(watch->kit, pel_node_set_gradient(disc, (pel_point){0.3F, 0}, (pel_point){0.7F, 1}, NULL,
                                            shades, G_N_ELEMENTS(shades)));
    return disc;
}

static pel_node *add_photo(struct watch *watch) {
    pel_node *photo = add_node(watch->kit, watch->body, PEL_NODE_IMAGE, centred(DIAL_SIDE));
    check(watch->kit, pel_node_set_radius(photo, DIAL_SIDE));
    return photo;
}

/* Adds a node that strokes a new path, which lives for as long as the scene. */
static pel_node *add_line(struct watch *watch, float width, uint32_t color, pel_path **path) {
    struct kit *kit = watch->kit;
    pel_node *node = add_box(kit, watch->body, square, 0, color);
    check(kit, pel_path_create(kit->show.scene, path));
    check(kit, pel_node_set_path(node, *path, (pel_point){0, 0}));
    check(kit, pel_node_set_stroke(node, width));
    return node;
}

static void add_marks(struct watch *watch) {
    pel_path *hours = NULL;
    pel_path *minutes = NULL;
    add_line(watch, 5, WHITE, &hours);
    add_line(watch, 2, MUTED, &minutes);
    for (int minute = 0; minute < 60; minute++) {
        pel_path *path = minute % 5 == 0 ? hours : minutes;
        const float length = path == hours ? 15 : 7;
        check(watch->kit, pel_path_move_to(path, on_dial(minute / 60.0, MARK_RADIUS)));
        check(watch->kit, pel_path_line_to(path, on_dial(minute / 60.0, MARK_RADIUS - length)));
    }
}

static void add_numerals(struct watch *watch) {
    static const char *const numerals[] = {"12", "3", "6", "9"};
    for (size_t i = 0; i < G_N_ELEMENTS(numerals); i++) {
        const pel_point at = on_dial((double)i / 4, NUMERAL_RADIUS);
        add_label(watch->kit, watch->body, (pel_rect){at.x - 32, at.y - 26, 64, 52},
                  (struct font){"Semi-Bold 40", WHITE, TEXT_MIDDLE}, numerals[i]);
    }
}

static void add_arc(struct watch *watch) {
    const pel_color shades[] = {color_of(0xffd257ffU), color_of(0xff5e62ffU)};
    pel_node *track = add_disc(watch, 2 * ARC_RADIUS + ARC_WIDTH, 0);
    check(watch->kit, pel_node_set_border(track, ARC_WIDTH, color_of(0xffa63d2cU)));
    pel_node *arc = add_line(watch, ARC_WIDTH, AMBER, &watch->arc);
    check(watch->kit, pel_node_set_gradient(arc, (pel_point){0, 0}, (pel_point){0, 1}, NULL, shades,
                                            G_N_ELEMENTS(shades)));
}

/* A group of no size on the axle, so that it turns about that. It points at twelve. */
static pel_node *add_hand(struct watch *watch, const struct hand *hand) {
    struct kit *kit = watch->kit;
    pel_node *group = add_node(kit, watch->body, PEL_NODE_GROUP, centred(0));
    const pel_rect rect = {-hand->width / 2, -hand->length, hand->width, hand->length + hand->tail};
    pel_node *blade = add_box(kit, group, rect, hand->width, hand->color);
    check(kit, pel_node_set_snap(blade, false));
    check(kit, pel_node_set_shadow(blade, 4, (pel_point){0, 0}, color_of(0x000000a0U)));
    if (hand->tail < 0) {
        add_box(kit, group, (pel_rect){-3, hand->tail - 4, 6, 4 - hand->tail}, 0, hand->color);
    }
    return group;
}

void watch_init(struct watch *watch, struct kit *kit, pel_node *parent, pel_point corner) {
    const pel_rect rect = {corner.x, corner.y, WATCH_SIDE, WATCH_SIDE};
    *watch = (struct watch){.kit = kit, .body = add_node(kit, parent, PEL_NODE_GROUP, rect)};
    pel_node *rim = add_shaded_disc(watch, WATCH_SIDE, 0xa9adbaffU, 0x2c2e37ffU);
    check(kit, pel_node_set_border(rim, 1, color_of(0xffffff40U)));
    add_disc(watch, WATCH_SIDE - 2 * RIM, 0x050507ffU);
    add_arc(watch);
    watch->last_photo = add_photo(watch);
    watch->photo = add_photo(watch);
    add_shaded_disc(watch, DIAL_SIDE, 0x05050750U, 0x05050788U);
    add_marks(watch);
    add_numerals(watch);
    watch->hands[0] = add_hand(watch, &hands[0]);
    watch->hands[1] = add_hand(watch, &hands[1]);
    add_disc(watch, 20, WHITE);
    watch->hands[2] = add_hand(watch, &hands[2]);
    add_disc(watch, 12, AMBER);
    add_disc(watch, 4, NIGHT);
}

void watch_set_photo(struct watch *watch, pel_image *last, pel_image *image, float fade) {
    check(watch->kit, pel_node_set_image(watch->last_photo, fade < 1 ? last : NULL));
    check(watch->kit, pel_node_set_image(watch->photo, image));
    check(watch->kit, pel_node_set_opacity(watch->photo, fade));
}

void watch_set_time(struct watch *watch, double minutes, double seconds) {
    struct kit *kit = watch->kit;
    const double turns[HAND_COUNT] = {minutes / (12 * 60), minutes / 60, seconds / 60};
    for (size_t i = 0; i < HAND_COUNT; i++) {
        check(kit, pel_node_set_rotate(watch->hands[i], (float)(360 * fmod(turns[i], 1))));
    }
    /* The arc grows for a minute, and in the next its tail catches up, so it never jumps. */
    const float degrees = (float)(360 * fmod(seconds / 60, 2));
    check(kit, pel_path_clear(watch->arc));
    check(kit, pel_path_arc(watch->arc, (pel_point){MIDDLE, MIDDLE}, ARC_RADIUS, TWELVE_O_CLOCK,
                            degrees <= 360 ? degrees : degrees - 720));
}
