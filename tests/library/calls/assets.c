/* The calls on images, styles and paths. */
#include "machine.h"

static struct image *image_of(struct twin *twin) {
    return &twin->images[twin->subject % ASSETS];
}

static pel_style **style_of(struct twin *twin) {
    return &twin->styles[twin->subject % ASSETS];
}

static pel_path **path_of(struct twin *twin) {
    return &twin->paths[twin->subject % ASSETS];
}

static const pel_pixels *lend(struct surface *surface) {
    if (!surface) {
        return NULL;
    }
    surface->pixels.release = surface_destroy;
    surface->pixels.release_data = surface;
    return &surface->pixels;
}

static pel_status replace_image(struct twin *twin, struct script *script) {
    struct image made = {.surface = read_image(script, (pel_box){0})};
    pel_status status = pel_image_create(twin->scene, lend(made.surface), &made.handle);
    if (status == PEL_OK) {
        pel_image_destroy(image_of(twin)->handle);
        *image_of(twin) = made;
    } else {
        surface_destroy(made.surface);
    }
    return status;
}

static pel_status attach(struct image *image, struct surface *surface, const pel_box *damage) {
    pel_status status = pel_image_attach(image->handle, lend(surface), damage, damage != NULL);
    if (status == PEL_OK) {
        image->surface = surface;
    } else {
        surface_destroy(surface);
    }
    return status;
}

static pel_status attach_another(struct twin *twin, struct script *script) {
    struct image *image = image_of(twin);
    return attach(image, read_one_in(script, 8) ? NULL : read_image(script, image->opaque), NULL);
}

static void repaint(struct surface *surface, pel_box box, pel_box opaque, uint32_t seed) {
    if (surface) {
        surface_paint(surface, box_intersection(box, surface_box(surface)), seed, opaque);
    }
}

static pel_status commit(struct twin *twin, struct script *script) {
    struct image *image = image_of(twin);
    pel_box box = read_box(script);
    uint32_t seed = (uint32_t)read_int(script, 0, UINT8_MAX);
    if (seed % 2 && image->surface) {
        struct surface *next = surface_clone(image->surface);
        repaint(next, box, image->opaque, seed);
        return attach(image, next, &box);
    }
    pel_status status = pel_image_damage(image->handle, &box, 1);
    if (status == PEL_OK) {
        repaint(image->surface, box, image->opaque, seed);
    }
    return status;
}

static pel_status promise_opaque(struct twin *twin, struct script *script) {
    struct image *image = image_of(twin);
    pel_box box = read_box(script);
    pel_status status = pel_image_set_opaque(image->handle, &box, 1);
    if (status == PEL_OK) {
        image->opaque = box;
        repaint(image->surface, box, box, 0);
        OK(pel_image_damage(image->handle, &box, 1));
    }
    return status;
}

static pel_status replace_style(struct twin *twin, struct script *script) {
    pel_style *before = *style_of(twin);
    pel_preset preset = read_enumerator(script, PEL_PRESET_NONE, PEL_PRESET_LENS);
    pel_status status = pel_style_create(twin->scene, preset, style_of(twin));
    if (status == PEL_OK) {
        pel_style_destroy(before);
    }
    return status;
}

static pel_status set_preset(struct twin *twin, struct script *script) {
    return pel_style_set_preset(*style_of(twin), read_enumerator(script, 0, PEL_PRESET_LENS));
}

static pel_status set_key(struct twin *twin, struct script *script) {
    pel_style_key key = read_enumerator(script, PEL_STYLE_BLUR, last_style_key());
    float least = 0, greatest = 0;
    if (read_one_in(script, 8)) {
        return pel_style_unset(*style_of(twin), key);
    }
    if (pel_style_key_range(key, &least, &greatest) != PEL_OK) {
        return pel_style_set_color(*style_of(twin), key, read_color(script));
    }
    float value = read_number(script, fmaxf(least, -24), fminf(greatest, 24));
    return pel_style_set_number(*style_of(twin), key, value);
}

static pel_status set_blur(struct twin *twin, struct script *script) {
    return pel_style_set_number(*style_of(twin), PEL_STYLE_BLUR, read_number(script, 0, 16));
}

static pel_status replace_path(struct twin *twin, struct script *script) {
    (void)script;
    pel_path *before = *path_of(twin);
    pel_status status = pel_path_create(twin->scene, path_of(twin));
    if (status == PEL_OK) {
        pel_path_destroy(before);
    }
    return status;
}

static pel_status set_svg(struct twin *twin, struct script *script) {
    static const char *const figures[] = {"M0 0H40V40H0Z", "M0 20a20 20 0 1 1 0 .1M9 9h9v9",
                                          "M20 0 32 38 1 14H39L8 38", "M1 1H9V", ""};
    return pel_path_set_svg(*path_of(twin), READ_ITEM(script, figures), NULL);
}

static pel_status extend_path(struct twin *twin, struct script *script) {
    pel_path *path = *path_of(twin);
    pel_point to = read_point(script, -8, SIDE);
    int verb = read_int(script, 0, 7);
    if (verb < 4) {
        return (verb == 0 ? pel_path_move_to : pel_path_line_to)(path, to);
    }
    if (verb == 4) {
        float radius = read_number(script, 0, SIDE);
        float start = read_number(script, -360, 360);
        return pel_path_arc(path, to, radius, start, read_number(script, -400, 400));
    }
    pel_point first = read_point(script, -8, SIDE);
    if (verb == 5) {
        return pel_path_cubic_to(path, first, read_point(script, -8, SIDE), to);
    }
    return verb == 6 ? pel_path_quadratic_to(path, first, to) : pel_path_clear(path);
}

static const edit edits[] = {commit,        commit,         commit,        attach_another,
                             replace_image, promise_opaque, replace_style, set_preset,
                             set_key,       set_key,        set_key,       set_blur,
                             replace_path,  set_svg,        extend_path,   extend_path};
const struct edits asset_edits = {edits, COUNT_OF(edits)};

void add_assets(struct machine *machine) {
    static const edit steps[] = {replace_image, replace_style, set_key,    set_key,
                                 replace_path,  set_svg,       extend_path};
    for (int subject = 0; subject < ASSETS; subject++) {
        machine->tried.subject = subject;
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            machine_edit(machine, steps[i]);
        }
    }
}
