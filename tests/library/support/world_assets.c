/* The images, styles and paths of a random scene. */
#include "world.h"

#include "check.h"
#include "video.h"

pel_color random_color(struct random *random) {
    pel_color color;
    color.r = random_float(random, 0, 1);
    color.g = random_float(random, 0, 1);
    color.b = random_float(random, 0, 1);
    color.a = one_in(random, 2) ? 1 : random_float(random, -0.1F, 1);
    return color;
}

pel_point random_point(struct random *random, float least, float greatest) {
    pel_point point;
    point.x = random_float(random, least, greatest);
    point.y = random_float(random, least, greatest);
    return point;
}

struct layout random_layout(struct random *random) {
    struct layout layout = {0};
    layout.format = all_formats[random_int(random, 0, one_in(random, 2) ? 1 : FORMAT_COUNT - 1)];
    layout.straight_alpha = one_in(random, 4);
    layout.padding = one_in(random, 2) ? 0 : random_int(random, 1, 9);
    layout.bottom_up = one_in(random, 4);
    return layout;
}

static pel_box random_box(struct random *random, const struct surface *surface, int longest) {
    pel_box box;
    box.x0 = random_int(random, 0, surface->width - 1);
    box.y0 = random_int(random, 0, surface->height - 1);
    box.x1 = box.x0 + random_int(random, 1, longest);
    box.y1 = box.y0 + random_int(random, 1, longest);
    return box_intersection(box, surface_box(surface));
}

static const pel_pixels *lend(struct world_image *slot, struct surface *surface) {
    slot->surface = surface;
    surface->pixels.release = surface_destroy;
    surface->pixels.release_data = surface;
    return &surface->pixels;
}

static const pel_pixels *lend_new_surface(struct world *world, struct world_image *slot) {
    static const int longest_sides[] = {4, 60, 60, 140, 140, 300};
    struct random *random = &world->random;
    int longest = RANDOM_ITEM(random, longest_sides);
    int width = random_int(random, longest / 4, longest);
    int height = random_int(random, longest / 4, longest);
    struct layout layout = random_layout(random);
    if (one_in(random, 4)) {
        layout = as_video(layout, random_int(random, 0, VIDEO_LAYOUT_COUNT - 1));
    }
    struct surface *surface = surface_create(width, height, layout);
    surface_paint(surface, surface_box(surface), random_bits(random), slot->opaque);
    world_log(world, "image %d: %dx%d %.4s, straight %d", (int)(slot - world->images), width,
              height, (const char *)&surface->layout.format, surface->layout.straight_alpha);
    return lend(slot, surface);
}

void world_replace_image(struct world *world, struct world_image *slot) {
    pel_image_destroy(slot->image);
    *slot = (struct world_image){0};
    OK(pel_image_create(world->scene, lend_new_surface(world, slot), &slot->image));
}

/* As a client's commit: in place or in a second buffer, with its damage or without. */
static void repaint(struct world *world, struct world_image *slot) {
    struct random *random = &world->random;
    bool swap = one_in(random, 2);
    struct surface *surface = swap ? surface_clone(slot->surface) : slot->surface;
    pel_box boxes[3];
    int count = random_int(random, 1, COUNT_OF(boxes));
    for (int i = 0; i < count; i++) {
        pel_box box = random_box(random, surface, one_in(random, 4) ? 80 : 6);
        surface_paint(surface, box, random_bits(random), slot->opaque);
        world_log(world, "image %d: painted %d %d %d %d", (int)(slot - world->images), box.x0,
                  box.y0, box.x1, box.y1);
        boxes[i] = box;
    }
    count = one_in(random, 8) ? 0 : count;
    if (swap) {
        OK(pel_image_attach(slot->image, lend(slot, surface), boxes, count));
    } else {
        OK(pel_image_damage(slot->image, boxes, count));
    }
}

static void promise_opaque(struct world *world, struct world_image *slot) {
    struct random *random = &world->random;
    pel_box box = surface_box(slot->surface);
    box = one_in(random, 3) ? box : random_box(random, slot->surface, 200);
    int count = random_int(random, 0, 2);
    world_log(world, "image %d: opaque %d %d %d %d in %d boxes", (int)(slot - world->images),
              box.x0, box.y0, box.x1, box.y1, count);
    pel_box boxes[2] = {box, box};
    if (count == 2) {
        boxes[0].y1 = boxes[1].y0 = (box.y0 + box.y1) / 2;
    }
    slot->opaque = count ? box : (pel_box){0};
    surface_paint(slot->surface, box, random_bits(random), slot->opaque);
    OK(pel_image_damage(slot->image, &box, 1));
    OK(pel_image_set_opaque(slot->image, boxes, count));
}

void world_edit_image(struct world *world) {
    struct world_image *slot = &RANDOM_ITEM(&world->random, world->images);
    int choice = random_int(&world->random, 0, 19);
    if (choice < 2 || !slot->surface) {
        OK(pel_image_attach(slot->image, lend_new_surface(world, slot), NULL, 0));
    } else if (choice < 3) {
        world_replace_image(world, slot);
    } else if (choice < 4) {
        world_log(world, "image %d: emptied", (int)(slot - world->images));
        slot->surface = NULL;
        OK(pel_image_attach(slot->image, NULL, NULL, 0));
    } else if (choice < 8) {
        promise_opaque(world, slot);
    } else {
        repaint(world, slot);
    }
}

static float random_value(struct random *random, pel_style_key key) {
    static const float longest[] = {1, 4, 12, 40};
    float least = 0, greatest = 0;
    OK(pel_style_key_range(key, &least, &greatest));
    if (key == PEL_STYLE_HIGH_PASS || key == PEL_STYLE_PROFILE) {
        return (float)random_int(random, 0, 1);
    }
    if (key == PEL_STYLE_LIGHT_ANGLE) {
        return random_float(random, -400, 400);
    }
    bool is_length = greatest > 128;
    greatest = is_length ? RANDOM_ITEM(random, longest) : greatest;
    return one_in(random, 8) ? least : random_float(random, least, greatest);
}

static void change_key(struct world *world, pel_style **slot) {
    struct random *random = &world->random;
    int index = (int)(slot - world->styles);
    pel_style_key key =
        one_in(random, 4) ? PEL_STYLE_BLUR : random_int(random, PEL_STYLE_BLUR, last_style_key());
    if (one_in(random, 8)) {
        world_log(world, "style %d: key %d unset", index, key);
        OK(pel_style_unset(*slot, key));
    } else if (key == PEL_STYLE_TINT) {
        world_log(world, "style %d: tint", index);
        OK(pel_style_set_color(*slot, key, random_color(random)));
    } else {
        float value = random_value(random, key);
        world_log(world, "style %d: key %d is %g", index, key, value);
        OK(pel_style_set_number(*slot, key, value));
    }
}

static pel_preset random_preset(struct world *world, pel_style **slot) {
    pel_preset preset = random_int(&world->random, PEL_PRESET_NONE, PEL_PRESET_LENS);
    preset = world->adapts && one_in(&world->random, 2) ? PEL_PRESET_AUTO : preset;
    world_log(world, "style %d: preset %d", (int)(slot - world->styles), preset);
    return preset;
}

void world_replace_style(struct world *world, pel_style **slot) {
    static const int counts[] = {0, 1, 3, 10};
    pel_style_destroy(*slot);
    OK(pel_style_create(world->scene, random_preset(world, slot), slot));
    for (int i = RANDOM_ITEM(&world->random, counts); i > 0; i--) {
        change_key(world, slot);
    }
}

void world_edit_style(struct world *world) {
    pel_style **slot = &RANDOM_ITEM(&world->random, world->styles);
    int choice = random_int(&world->random, 0, 9);
    if (choice < 1) {
        world_replace_style(world, slot);
    } else if (choice < 3) {
        OK(pel_style_set_preset(*slot, random_preset(world, slot)));
    } else {
        change_key(world, slot);
    }
}

static void extend_path(struct world *world, pel_path **slot) {
    pel_point points[3];
    for (int i = 0; i < 3; i++) {
        points[i] = random_point(&world->random, -10, 70);
    }
    int verb = random_int(&world->random, 0, 8);
    world_log(world, "path %d: verb %d to %g %g", (int)(slot - world->paths), verb, points[2].x,
              points[2].y);
    if (verb < 1) {
        OK(pel_path_move_to(*slot, points[2]));
    } else if (verb < 4) {
        OK(pel_path_line_to(*slot, points[2]));
    } else if (verb < 6) {
        OK(pel_path_quadratic_to(*slot, points[0], points[2]));
    } else if (verb < 7) {
        OK(pel_path_arc(*slot, points[2], fabsf(points[0].x) / 2, 6 * points[1].x,
                        10 * (points[1].y - 30)));
    } else {
        OK(pel_path_cubic_to(*slot, points[0], points[1], points[2]));
    }
}

static void redraw_path(struct world *world, pel_path **slot) {
    static const char *const figures[] = {
        "M0 0H60V60H0Z",
        "M0 30a30 30 0 1 1 60 0a30 30 0 1 1-60 0M20 30a10 10 0 1 0 20 0a10 10 0 1 0-20 0",
        "M30 0 48 57 1 21H59L12 57", "M30 58C-30 15 15-12 30 16 45-12 90 15 30 58"};
    if (one_in(&world->random, 2)) {
        const char *figure = RANDOM_ITEM(&world->random, figures);
        world_log(world, "path %d: %s", (int)(slot - world->paths), figure);
        OK(pel_path_set_svg(*slot, figure, NULL));
        return;
    }
    world_log(world, "path %d: cleared", (int)(slot - world->paths));
    OK(pel_path_clear(*slot));
    for (int i = random_int(&world->random, 0, 7); i > 0; i--) {
        extend_path(world, slot);
    }
}

void world_replace_path(struct world *world, pel_path **slot) {
    pel_path_destroy(*slot);
    OK(pel_path_create(world->scene, slot));
    redraw_path(world, slot);
}

void world_edit_path(struct world *world) {
    static void (*const edits[])(struct world *, pel_path **) = {world_replace_path, redraw_path,
                                                                 extend_path, extend_path};
    pel_path **slot = &RANDOM_ITEM(&world->random, world->paths);
    RANDOM_ITEM(&world->random, edits)(world, slot);
}
