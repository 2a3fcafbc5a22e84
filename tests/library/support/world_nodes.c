/* Every setter of a node, with random values. */
#include "world.h"

#include "check.h"

#define LOG(format, ...) world_log(world, "%p: " format, (void *)node, __VA_ARGS__)

enum {
    GROUP = 1 << PEL_NODE_GROUP,
    RECT = 1 << PEL_NODE_RECT,
    IMAGE = 1 << PEL_NODE_IMAGE,
    BLUR = 1 << PEL_NODE_BLUR,
    GLASS = 1 << PEL_NODE_GLASS,
    PANE = BLUR | GLASS,
    ANY = GROUP | RECT | IMAGE | PANE
};

static void put(struct world *world, pel_node *node, pel_rect rect) {
    LOG("rect %g %g %g %g", rect.x, rect.y, rect.width, rect.height);
    OK(pel_node_set_rect(node, rect));
}

static void set_rect(struct world *world, pel_node *node) {
    struct random *random = &world->random;
    bool nested = pel_node_parent(node) != pel_scene_root(world->scene);
    pel_point place = random_point(random, -0.15F, nested ? 0.4F : 0.8F);
    pel_point size = random_point(random, 0.1F, one_in(random, 5) ? 1.4F : 0.7F);
    pel_rect rect = {place.x * world->width, place.y * world->height, size.x * world->width,
                     size.y * world->height};
    if (one_in(random, 8)) {
        size = random_point(random, -1, 8);
        rect.width = size.x;
        rect.height = size.y;
    }
    put(world, node, rect);
}

static void nudge(struct world *world, pel_node *node) {
    float reach = one_in(&world->random, 2) ? 1.5F : 14;
    pel_point step = random_point(&world->random, -reach, reach);
    pel_rect rect = pel_node_rect(node);
    if (one_in(&world->random, 4)) {
        put(world, node, (pel_rect){rect.x, rect.y, rect.width + step.x, rect.height + step.y});
    } else {
        put(world, node, (pel_rect){rect.x + step.x, rect.y + step.y, rect.width, rect.height});
    }
}

static bool toss(struct world *world, pel_node *node, const char *name, int false_one_in) {
    bool value = !one_in(&world->random, false_one_in);
    LOG("%s %d", name, value);
    return value;
}

static int roll(struct world *world, pel_node *node, const char *name, int greatest) {
    int value = random_int(&world->random, 0, greatest);
    LOG("%s %d", name, value);
    return value;
}

/* Often exactly 0 or 1, where the fast paths are. */
static float measure(struct world *world, pel_node *node, const char *name, float greatest) {
    int choice = random_int(&world->random, 0, 11);
    float value = choice < 3 ? (float)(choice > 0) : random_float(&world->random, 0, greatest);
    LOG("%s %g", name, value);
    return value;
}

static void set_flags(struct world *world, pel_node *node) {
    OK(pel_node_set_snap(node, toss(world, node, "snap", 2)));
    OK(pel_node_set_visible(node, toss(world, node, "visible", 6)));
    OK(pel_node_set_hittable(node, toss(world, node, "hittable", 2)));
}

static void set_radii(struct world *world, pel_node *node) {
    if (one_in(&world->random, 3)) {
        float radii[4];
        for (int i = 0; i < 4; i++) {
            radii[i] = measure(world, node, "corner", 70);
        }
        OK(pel_node_set_radii(node, radii[0], radii[1], radii[2], radii[3]));
    } else {
        OK(pel_node_set_radius(node, measure(world, node, "radius", 30)));
    }
}

static void set_opacity(struct world *world, pel_node *node) {
    OK(pel_node_set_opacity(node, measure(world, node, "opacity", 1.1F)));
}

static void set_shadow(struct world *world, pel_node *node) {
    float sigma = measure(world, node, "shadow", 12);
    pel_point offset = random_point(&world->random, -10, 10);
    OK(pel_node_set_shadow(node, sigma, offset, random_color(&world->random)));
    float spread = one_in(&world->random, 3) ? measure(world, node, "spread above -6", 16) - 6 : 0;
    OK(pel_node_set_shadow_spread(node, spread));
}

static void set_border(struct world *world, pel_node *node) {
    float width = measure(world, node, "border", 9);
    OK(pel_node_set_border(node, width, random_color(&world->random)));
}

static void set_clip(struct world *world, pel_node *node) {
    OK(pel_node_set_clip(node, toss(world, node, "clip", 3)));
}

static void set_scale(struct world *world, pel_node *node) {
    OK(pel_node_set_scale(node, measure(world, node, "scale", 1.6F)));
}

static void set_shared_backdrop(struct world *world, pel_node *node) {
    OK(pel_node_set_shared_backdrop(node, toss(world, node, "shared backdrop", 3)));
}

static void set_fill(struct world *world, pel_node *node) {
    struct random *random = &world->random;
    pel_color colors[4];
    float offsets[4];
    for (int i = 0; i < 4; i++) {
        colors[i] = random_color(random);
        offsets[i] = random_float(random, (float)i / 4, (float)(i + 1) / 4);
    }
    if (toss(world, node, "plain colour", 3)) {
        LOG("alpha %g", colors[0].a);
        OK(pel_node_set_color(node, colors[0]));
        return;
    }
    pel_point from = random_point(random, -0.2F, 1.2F);
    pel_point to = random_point(random, -0.2F, 1.2F);
    to.x = one_in(random, 3) ? from.x : to.x;
    to.y = one_in(random, 3) ? from.y : to.y;
    int count = random_int(random, 1, 4);
    OK(pel_node_set_gradient(node, from, to, one_in(random, 2) ? offsets : NULL, colors, count));
}

/* Sometimes at the image's own size or a half of it, which are paths of their own. */
static void set_image(struct world *world, pel_node *node) {
    int index = roll(world, node, "image", WORLD_IMAGES - 1);
    const struct world_image *slot = &world->images[index];
    OK(pel_node_set_image(node, toss(world, node, "shown", 16) ? slot->image : NULL));
    if (slot->surface && one_in(&world->random, 3)) {
        float scale = one_in(&world->random, 4) ? 0.5F : 1;
        pel_rect rect = pel_node_rect(node);
        put(world, node,
            (pel_rect){rect.x, rect.y, (float)slot->surface->width * scale,
                       (float)slot->surface->height * scale});
    }
}

static void set_crop(struct world *world, pel_node *node) {
    pel_point place = random_point(&world->random, 0, 20);
    pel_point size = random_point(&world->random, -10, 120);
    pel_rect crop = {place.x, place.y, size.x, size.y};
    if (one_in(&world->random, 2)) {
        crop = (pel_rect){(int)crop.x, (int)crop.y, (int)crop.width, (int)crop.height};
    }
    LOG("crop %g %g %g %g", crop.x, crop.y, crop.width, crop.height);
    OK(pel_node_set_crop(node, crop));
}

static void set_transform(struct world *world, pel_node *node) {
    OK(pel_node_set_transform(node, roll(world, node, "transform", TRANSFORM_COUNT - 1)));
}

static void set_fit(struct world *world, pel_node *node) {
    OK(pel_node_set_fit(node, roll(world, node, "fit", PEL_FIT_CONTAIN)));
}

static void set_filter(struct world *world, pel_node *node) {
    OK(pel_node_set_filter(node, roll(world, node, "filter", PEL_FILTER_NEAREST)));
}

static void set_style(struct world *world, pel_node *node) {
    int index = roll(world, node, "style", WORLD_STYLES);
    OK(pel_node_set_style(node, index < WORLD_STYLES ? world->styles[index] : NULL));
}

static void set_corner_power(struct world *world, pel_node *node) {
    OK(pel_node_set_corner_power(node, 2 + measure(world, node, "corner power above 2", 6)));
}

static void set_pen(struct world *world, pel_node *node) {
    OK(pel_node_set_stroke(node,
                           one_in(&world->random, 3) ? 0 : measure(world, node, "stroke", 14)));
    OK(pel_node_set_fill_rule(node, roll(world, node, "fill rule", PEL_FILL_EVENODD)));
}

static void set_path(struct world *world, pel_node *node) {
    int index = roll(world, node, "path", WORLD_PATHS);
    pel_point box = toss(world, node, "path box", 3) ? (pel_point){60, 60} : (pel_point){0, 0};
    OK(pel_node_set_path(node, index < WORLD_PATHS ? world->paths[index] : NULL, box));
    set_pen(world, node);
}

static void set_mask(struct world *world, pel_node *node) {
    int index = roll(world, node, "mask", WORLD_IMAGES);
    OK(pel_node_set_mask(node, index < WORLD_IMAGES ? world->images[index].image : NULL));
}

static void set_merge(struct world *world, pel_node *node) {
    OK(pel_node_set_merge(node, measure(world, node, "merge", 40)));
}

static void set_press(struct world *world, pel_node *node) {
    pel_point point = random_point(&world->random, -10, 70);
    OK(pel_node_set_press(node, point, measure(world, node, "press", 1.1F)));
}

static void set_materialize(struct world *world, pel_node *node) {
    OK(pel_node_set_materialize(node, measure(world, node, "materialize", 1.1F)));
}

static void set_contained(struct world *world, pel_node *node) {
    OK(pel_node_set_contained(node, toss(world, node, "contained", 3)));
}

static void set_auto_color(struct world *world, pel_node *node) {
    OK(pel_node_set_auto_color(node, world->adapts && toss(world, node, "auto colour", 4)));
}

static void set_progressive(struct world *world, pel_node *node) {
    pel_progression kind = roll(world, node, "progression", PEL_PROGRESSION_RADIAL);
    pel_point from = random_point(&world->random, -0.2F, 1.2F);
    pel_point to = random_point(&world->random, -0.2F, 1.2F);
    to.x = one_in(&world->random, 3) ? from.x : to.x;
    to.y = one_in(&world->random, 3) ? from.y : to.y;
    OK(pel_node_set_progression(node, kind, from, to));
}

static void set_theme(struct world *world, pel_node *node) {
    pel_theme_key key = 1 + roll(world, node, "theme key less 1", PEL_THEME_EFFECTS - 1);
    bool unusual = key != PEL_THEME_EFFECTS;
    int choice = roll(world, node, "unset, usual or unusual", 3);
    OK(choice == 0 ? pel_node_unset_theme(node, key)
                   : pel_node_set_theme(node, key, choice == 1 ? !unusual : unusual));
}

static void set_sampling(struct world *world, pel_node *node) {
    static const float fractions[] = {0.01F, 0.25F, 0.25F, 0.5F, 1};
    pel_sampling sampling = roll(world, node, "sampling", PEL_SAMPLING_FIXED);
    float fraction = fractions[roll(world, node, "fraction's index", COUNT_OF(fractions) - 1)];
    OK(pel_node_set_sampling(node, sampling, fraction));
}

static void set_moving(struct world *world, pel_node *node) {
    OK(pel_node_set_moving(node, toss(world, node, "moving", 2)));
}

/* Often none, or a quarter turn, which are paths of their own. */
static void set_pose(struct world *world, pel_node *node) {
    struct random *random = &world->random;
    int kind = roll(world, node, "upright, quarter, turned, tilted or any matrix", 6);
    float rotate =
        kind == 1 ? 90.0F * (float)random_int(random, 0, 3) : random_float(random, -200, 200);
    pel_point tilt = kind == 4 || kind == 5 ? random_point(random, -85, 85) : (pel_point){0, 0};
    pel_point origin = one_in(random, 2) ? (pel_point){0.5F, 0.5F} : random_point(random, 0, 1);
    float distance = one_in(random, 4) ? 60 : 400;
    float matrix[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    for (int i = 0; i < 5 && kind == 6; i++) {
        matrix[i] = one_in(random, 3) ? matrix[i] : random_float(random, -1.2F, 1.2F);
    }
    LOG("rotate %g, tilt %g %g from %g, origin %g %g, matrix %g %g %g %g %g", rotate, tilt.x,
        tilt.y, distance, origin.x, origin.y, matrix[0], matrix[1], matrix[2], matrix[3],
        matrix[4]);
    OK(pel_node_set_rotate(node, kind == 0 || kind == 6 ? 0 : rotate));
    OK(pel_node_set_tilt(node, tilt));
    OK(pel_node_set_perspective(node, distance));
    OK(pel_node_set_origin(node, origin));
    OK(pel_node_set_matrix(node, matrix));
}

static void set_content_blur(struct world *world, pel_node *node) {
    OK(pel_node_set_content_blur(node, measure(world, node, "content blur", 9)));
}

static const struct setter {
    void (*set)(struct world *world, pel_node *node);
    int types;
    int new_nodes_one_in;
} setters[] = {
    {set_rect, ANY, 1},
    {set_fill, RECT, 1},
    {set_image, IMAGE, 1},
    {set_style, PANE, 1},
    {set_clip, GROUP, 1},
    {set_radii, ANY, 2},
    {set_scale, GROUP, 2},
    {set_flags, ANY, 3},
    {set_shared_backdrop, GROUP, 3},
    {set_opacity, ANY, 4},
    {set_shadow, ANY, 4},
    {set_border, ANY, 4},
    {set_crop, IMAGE, 4},
    {set_transform, IMAGE, 4},
    {set_fit, IMAGE, 4},
    {set_filter, IMAGE, 3},
    {set_style, GROUP, 4},
    {set_corner_power, ANY, 5},
    {set_path, ANY, 7},
    {set_pen, ANY, 7},
    {set_mask, ANY, 12},
    {set_merge, GROUP, 2},
    {set_press, GLASS, 4},
    {set_materialize, PANE, 5},
    {set_contained, PANE, 4},
    {set_auto_color, RECT, 2},
    {set_progressive, BLUR, 2},
    {set_theme, GROUP, 3},
    {set_sampling, GROUP | PANE, 2},
    {set_moving, ANY, 8},
    {set_pose, ANY, 5},
    {set_content_blur, GROUP | RECT | IMAGE, 14},
};

void world_dress_node(struct world *world, pel_node *node) {
    for (size_t i = 0; i < COUNT_OF(setters); i++) {
        if (setters[i].types & 1 << pel_node_type_of(node) &&
            one_in(&world->random, setters[i].new_nodes_one_in)) {
            setters[i].set(world, node);
        }
    }
}

void world_edit_node(struct world *world, pel_node *node) {
    if (one_in(&world->random, 3)) {
        nudge(world, node);
        return;
    }
    const struct setter *setter = NULL;
    do {
        setter = &RANDOM_ITEM(&world->random, setters);
    } while (!(setter->types & 1 << pel_node_type_of(node)));
    setter->set(world, node);
}
