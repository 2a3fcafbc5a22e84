#include "plan/kinds.h"

/* Backdrops */

static pel_box backdrop_reads(const struct fill *fill, const struct view *view) {
    const struct filter *filter = &fill->plane->recipe.filter;
    if (fill->source) {
        return pel_filter_reads(filter, view->size, fill->source->recipe.filter.level[0],
                                fill->box);
    }
    return pel_filter_backdrop(filter, view_size(view, fill->plane->recipe.of_space), fill->box);
}

static pel_box backdrop_stales(const struct recipe *recipe, const struct view *view, pel_box box) {
    return pel_filter_changes(&recipe->filter, view->size, box);
}

static pel_box backdrop_shown(const struct plane *plane, const struct view *view, pel_box texels) {
    if (plane->recipe.of_space) {
        return plane->shown_in;
    }
    /* Kernels load whole vectors, and the texel after each that they weigh. */
    texels = (pel_box){texels.x0 - 32, texels.y0 - 1, texels.x1 + 32, texels.y1 + 1};
    pel_box pixels = pel_stretch_changes(&plane->recipe.filter, view->size, texels);
    return box_intersect(box_grow(pixels, plane->stray), plane->shown_in);
}

static pel_box mean_reads(const struct fill *fill, const struct view *view) {
    (void)view;
    return item_mean_box(fill->plane->item);
}

/* Images */

static pel_box scaled_reads(const struct fill *fill, const struct view *view) {
    (void)view;
    return mapping_box_reads(fill->plane->recipe.scaled.axes, fill->box);
}

static pel_box scaled_stales(const struct recipe *recipe, const struct view *view, pel_box box) {
    (void)view;
    return pel_image_paint_changes(&recipe->scaled, box);
}

static pel_box scaled_needed(const struct recipe *recipe, const struct look *look, pel_box pixels) {
    (void)recipe;
    return shape_local(&look->shape, pixels);
}

static pel_box scaled_shown(const struct plane *plane, const struct view *view, pel_box texels) {
    (void)view;
    pel_box place = plane->item->look.shape.box;
    return box_move(texels, place.x0, place.y0);
}

static pel_box cutout_stales(const struct recipe *recipe, const struct view *view, pel_box box) {
    (void)view;
    return pel_cutout_texels(&recipe->cutout, recipe->filter.level, box);
}

static pel_box prefiltered_needed(const struct recipe *recipe, const struct look *look,
                                  pel_box pixels) {
    const struct mapping *axes = look->image.axes;
    if (look_is_posed(look)) {
        return (pel_box){0, 0, axes[0].size, axes[1].size};
    }
    /* A GPU may round a position the other way. */
    pel_box texels = box_grow(mapping_box_reads(axes, pixels), recipe->device_bytes > 0);
    return box_intersect(texels, (pel_box){0, 0, axes[0].size, axes[1].size});
}

static pel_box picture_needed(const struct recipe *recipe, const struct look *look,
                              pel_box pixels) {
    return pel_cutout_in_buffer(&look->image.cutout, prefiltered_needed(recipe, look, pixels));
}

/* The other kinds */

static pel_box shadow_needed(const struct recipe *recipe, const struct look *look, pel_box pixels) {
    return look_is_posed(look) ? recipe_box(recipe) : mapping_box_reads(look->shadow.axes, pixels);
}

static pel_box relief_needed(const struct recipe *recipe, const struct look *look, pel_box pixels) {
    (void)recipe;
    pixels = box_intersect(box_grow(pixels, look->material.spread), look->shape.box);
    return material_fold_box(&look->material, shape_local(&look->shape, pixels));
}

static pel_box reads_all(const struct fill *fill, const struct view *view) {
    (void)fill;
    (void)view;
    return BOX_ALL;
}

static pel_box all_needed(const struct recipe *recipe, const struct look *look, pel_box pixels) {
    (void)look;
    (void)pixels;
    return recipe_box(recipe);
}

static pel_box shown_anywhere(const struct plane *plane, const struct view *view, pel_box texels) {
    (void)view;
    (void)texels;
    return plane->shown_in;
}

const struct plane_geometry *pel_geometry_of(enum plane_kind kind) {
    /* A kind whose recipe says all that it depends on never goes stale. */
    static const struct plane_geometry kinds[PLANE_KINDS] = {
        [PLANE_MEAN] = {mean_reads, NULL, NULL, shown_anywhere},
        [PLANE_BACKDROP] = {backdrop_reads, backdrop_stales, NULL, backdrop_shown},
        [PLANE_STREAMED] = {backdrop_reads, backdrop_stales, NULL, backdrop_shown},
        [PLANE_SCALED] = {scaled_reads, scaled_stales, scaled_needed, scaled_shown},
        [PLANE_PREFILTERED] = {reads_all, cutout_stales, prefiltered_needed, shown_anywhere},
        [PLANE_PICTURE] = {reads_all, cutout_stales, picture_needed, shown_anywhere},
        [PLANE_SHADOW] = {reads_all, NULL, shadow_needed, shown_anywhere},
        [PLANE_GRADIENT] = {reads_all, NULL, all_needed, shown_anywhere},
        [PLANE_RELIEF] = {reads_all, NULL, relief_needed, shown_anywhere},
        [PLANE_LEAN_RELIEF] = {reads_all, NULL, all_needed, shown_anywhere},
        [PLANE_NOISE] = {reads_all, NULL, all_needed, shown_anywhere},
        [PLANE_FIELD] = {reads_all, NULL, all_needed, shown_anywhere},
    };
    return &kinds[kind];
}

bool pel_recipe_init(struct recipe *recipe, const struct back_end *back_end, enum plane_kind kind,
                     int32_t width, int32_t height) {
    enum home home = back_end->makers[kind].home;
    memset(recipe, 0, sizeof *recipe);
    recipe->kind = kind;
    recipe->texel_bytes = home == HOME_MEMORY ? 4 : 0;
    recipe->device_bytes = home == HOME_DEVICE ? 4 : 0;
    recipe->size[0] = width;
    recipe->size[1] = height;
    return home != HOME_NONE;
}
