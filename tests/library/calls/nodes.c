/* The calls on nodes. */
#include "machine.h"

static pel_node **slot_of(struct twin *twin) {
    return &twin->nodes[twin->subject % NODES];
}

static pel_node *node_of(struct twin *twin) {
    return *slot_of(twin) ? *slot_of(twin) : pel_scene_root(twin->scene);
}

static pel_node *read_group(struct twin *twin, struct script *script) {
    pel_node *node = READ_ITEM(script, twin->nodes);
    if (!node) {
        return pel_scene_root(twin->scene);
    }
    return pel_node_type_of(node) == PEL_NODE_GROUP ? node : pel_node_parent(node);
}

/* A node's data is its slot. */
static pel_status create(struct twin *twin, struct script *script) {
    pel_node *parent = read_group(twin, script);
    pel_node_type type = read_enumerator(script, PEL_NODE_GROUP, PEL_NODE_GLASS);
    pel_status status = *slot_of(twin) ? PEL_OK : pel_node_create(parent, type, slot_of(twin));
    pel_node_set_data(*slot_of(twin), slot_of(twin));
    return status;
}

static pel_status destroy(struct twin *twin, struct script *script) {
    (void)script;
    bool within[NODES] = {0};
    for (int i = 0; i < NODES; i++) {
        for (const pel_node *at = twin->nodes[i]; at; at = pel_node_parent(at)) {
            within[i] = within[i] || at == node_of(twin);
        }
    }
    pel_status status = pel_node_destroy(node_of(twin));
    for (int i = 0; i < NODES && status == PEL_OK; i++) {
        twin->nodes[i] = within[i] ? NULL : twin->nodes[i];
    }
    return status;
}

static pel_status place(struct twin *twin, struct script *script) {
    pel_node *parent = read_group(twin, script);
    return pel_node_place(node_of(twin), parent, READ_ITEM(script, twin->nodes));
}

static pel_status set_rect(struct twin *twin, struct script *script) {
    return pel_node_set_rect(node_of(twin), read_rect(script));
}

static pel_status nudge(struct twin *twin, struct script *script) {
    pel_rect rect = pel_node_rect(node_of(twin));
    pel_point step = read_point(script, -3, 3);
    rect.x += step.x;
    *(read_one_in(script, 4) ? &rect.width : &rect.y) += step.y;
    return pel_node_set_rect(node_of(twin), rect);
}

static pel_status set_flag(struct twin *twin, struct script *script) {
    static pel_status (*const setters[])(pel_node *, bool) = {
        pel_node_set_snap,   pel_node_set_visible,         pel_node_set_hittable, pel_node_set_clip,
        pel_node_set_moving, pel_node_set_shared_backdrop, pel_node_set_contained};
    bool value = !read_one_in(script, 3);
    return READ_ITEM(script, setters)(node_of(twin), value);
}

static pel_status set_number(struct twin *twin, struct script *script) {
    static const struct setter {
        pel_status (*set)(pel_node *node, float value);
        float least, greatest;
    } setters[] = {{pel_node_set_radius, 0, 30},      {pel_node_set_opacity, 0, 1},
                   {pel_node_set_scale, 0.1F, 2},     {pel_node_set_corner_power, 2, 16},
                   {pel_node_set_merge, 0, 30},       {pel_node_set_materialize, 0, 1},
                   {pel_node_set_rotate, -200, 200},  {pel_node_set_perspective, 20, 400},
                   {pel_node_set_content_blur, 0, 6}, {pel_node_set_shadow_spread, -6, 10}};
    const struct setter *setter = &READ_ITEM(script, setters);
    return setter->set(node_of(twin), read_number(script, setter->least, setter->greatest));
}

static pel_status set_radii(struct twin *twin, struct script *script) {
    pel_point top = read_point(script, 0, 40);
    pel_point bottom = read_point(script, 0, 40);
    return pel_node_set_radii(node_of(twin), top.x, top.y, bottom.x, bottom.y);
}

static pel_status set_shadow(struct twin *twin, struct script *script) {
    float sigma = read_number(script, 0, 10);
    pel_point offset = read_point(script, -8, 8);
    return pel_node_set_shadow(node_of(twin), sigma, offset, read_color(script));
}

static pel_status set_border(struct twin *twin, struct script *script) {
    float width = read_number(script, 0, 6);
    return pel_node_set_border(node_of(twin), width, read_color(script));
}

static pel_status set_color(struct twin *twin, struct script *script) {
    return pel_node_set_color(node_of(twin), read_color(script));
}

static pel_status set_gradient(struct twin *twin, struct script *script) {
    pel_color colors[3];
    float offsets[3];
    int count = read_int(script, 0, 3);
    for (int i = 0; i < count; i++) {
        colors[i] = read_color(script);
        offsets[i] = read_number(script, (float)i / 3, (float)(i + 1) / 3);
    }
    pel_point from = read_point(script, 0, 1);
    pel_point to = read_point(script, 0, 1);
    return pel_node_set_gradient(node_of(twin), from, to, read_one_in(script, 2) ? offsets : NULL,
                                 colors, (size_t)count);
}

static pel_status set_image(struct twin *twin, struct script *script) {
    return pel_node_set_image(node_of(twin), READ_ITEM(script, twin->images).handle);
}

static pel_status set_crop(struct twin *twin, struct script *script) {
    return pel_node_set_crop(node_of(twin), read_rect(script));
}

static pel_status set_mapping(struct twin *twin, struct script *script) {
    switch (read_int(script, 0, 2)) {
    case 0:
        return pel_node_set_transform(node_of(twin), read_enumerator(script, 0, 7));
    case 1:
        return pel_node_set_fit(node_of(twin), read_enumerator(script, 0, PEL_FIT_CONTAIN));
    default:
        return pel_node_set_filter(node_of(twin), read_enumerator(script, 0, PEL_FILTER_NEAREST));
    }
}

static pel_status set_style(struct twin *twin, struct script *script) {
    return pel_node_set_style(node_of(twin), READ_ITEM(script, twin->styles));
}

static pel_status set_outline(struct twin *twin, struct script *script) {
    int index = read_int(script, 0, 2 * ASSETS);
    if (read_one_in(script, 3)) {
        return pel_node_set_mask(node_of(twin), index < ASSETS ? twin->images[index].handle : NULL);
    }
    pel_point size = read_one_in(script, 2) ? read_point(script, 20, SIDE) : (pel_point){0, 0};
    return pel_node_set_path(node_of(twin), index < ASSETS ? twin->paths[index] : NULL, size);
}

static pel_status set_pen(struct twin *twin, struct script *script) {
    return read_one_in(script, 3)
               ? pel_node_set_fill_rule(node_of(twin), read_enumerator(script, 0, PEL_FILL_EVENODD))
               : pel_node_set_stroke(node_of(twin), read_number(script, 0, 12));
}

static pel_status set_pose(struct twin *twin, struct script *script) {
    float matrix[9];
    switch (read_int(script, 0, 2)) {
    case 0:
        return pel_node_set_tilt(node_of(twin), read_point(script, -100, 100));
    case 1:
        return pel_node_set_origin(node_of(twin), read_point(script, -1, 2));
    default:
        for (int i = 0; i < 9; i++) {
            matrix[i] =
                i == 6 || i == 7 ? read_number(script, -0.02F, 0.02F) : read_number(script, -2, 2);
        }
        return pel_node_set_matrix(node_of(twin), read_one_in(script, 4) ? NULL : matrix);
    }
}

static pel_status set_press(struct twin *twin, struct script *script) {
    pel_point point = read_point(script, -8, SIDE);
    return pel_node_set_press(node_of(twin), point, read_number(script, 0, 1));
}

static pel_status set_progression(struct twin *twin, struct script *script) {
    pel_point from = read_point(script, 0, 1);
    pel_point to = read_point(script, 0, 1);
    return pel_node_set_progression(node_of(twin),
                                    read_enumerator(script, 0, PEL_PROGRESSION_RADIAL), from, to);
}

static pel_status set_theme(struct twin *twin, struct script *script) {
    pel_theme_key key = read_enumerator(script, PEL_THEME_DARK, PEL_THEME_EFFECTS);
    int choice = read_int(script, 0, 2);
    return choice < 2 ? pel_node_set_theme(node_of(twin), key, choice)
                      : pel_node_unset_theme(node_of(twin), key);
}

static pel_status set_sampling(struct twin *twin, struct script *script) {
    pel_sampling sampling = read_enumerator(script, 0, PEL_SAMPLING_FIXED);
    return pel_node_set_sampling(node_of(twin), sampling, read_number(script, 0.01F, 1));
}

static pel_status set_background(struct twin *twin, struct script *script) {
    return pel_scene_set_background(twin->scene, read_color(script));
}

static const edit edits[] = {
    nudge,           nudge,      nudge,        set_rect,       place,      set_flag,    set_flag,
    set_number,      set_number, set_number,   set_radii,      set_shadow, set_border,  set_color,
    set_gradient,    set_image,  set_crop,     set_mapping,    set_style,  set_outline, set_press,
    set_progression, set_theme,  set_sampling, set_background, set_pen,    set_pose,    destroy};
const struct edits node_edits = {edits, COUNT_OF(edits)};

void add_a_node(struct machine *machine) {
    static const edit steps[] = {create, set_rect, set_color, set_image, set_style};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        machine_edit(machine, steps[i]);
    }
}

/* The widgets' nodes have no slot. */
static ptrdiff_t slot_at(struct twin *twin, pel_point point) {
    const pel_node *node = pel_scene_node_at(twin->scene, point, &point);
    pel_node *const *slot = pel_node_data(node);
    return slot ? slot - twin->nodes : NODES + (node != NULL);
}

void compare_hits(struct machine *machine) {
    pel_point point = read_point(&machine->script, 0, SIDE);
    EXPECT_EQUAL(slot_at(&machine->tried, point), slot_at(&machine->spared, point));
}
