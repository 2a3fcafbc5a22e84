/* An item's uniforms. */
#include "gles/brush.h"

#include "kernels/optics_profile.h"

static double inverse(double value) {
    return value > 0 ? 1 / value : 0;
}

static void set_field(const struct gles *gles, struct brush *brush, const struct item *item) {
    const struct outline *outline = &look_upright(&item->look)->outline;
    const struct field *field = &item->details->outline.field;
    const struct pooled *fine = plane_on_device(gles, item->details->field);
    const struct pooled *coarse = texture_at(&gles->textures, fine->partner);
    brush->textures[UNIT_FIELD] = fine->name;
    brush->textures[UNIT_SMOOTH_FIELD] = coarse->name;
    brush_set(brush, U_FIELD, outline->stretch[0], outline->stretch[1], field->size[0],
              field->size[1]);
    brush_set(brush, U_FIELD_GRID, field->coarse[0], field->coarse[1], inverse(field->spacing),
              FIELD_PADDING);
    brush_set(brush, U_FIELD_TEXELS, inverse(fine->width), inverse(fine->height),
              inverse(coarse->width), inverse(coarse->height));
    brush_set(brush, U_RADII, 2 * inverse((double)outline->stretch[0] + outline->stretch[1]),
              outline->key.range, 0, 0);
}

static void set_outline(const struct gles *gles, struct brush *brush, const struct item *item) {
    const struct look *look = &item->look;
    const struct shape *shape = look_upright(look);
    const struct rounded *rounded = &shape->rounded;
    pel_box box = shape->box;
    bool pane = look_is_pane(look);
    brush_set(brush, U_WEIGHT, look->opacity / 255.0, look->border_width, rounded->power,
              pane ? relief_least_radius(&look->material.relief) : look->border_width + 4);
    pel_brush_color(brush, U_BORDER, look->border_color);
    brush_set(brush, U_EDGES, (double)box.x0 + rounded->insets[0],
              (double)box.y0 + rounded->insets[1], (double)box.x1 - rounded->insets[2],
              (double)box.y1 - rounded->insets[3]);
    memcpy(brush->uniforms.at[U_RADII], rounded->radii, sizeof rounded->radii);
    if (shape->outline.kind == OUTLINE_FIELD) {
        set_field(gles, brush, item);
    } else if (shape->outline.kind == OUTLINE_FUSED) {
        brush->fusion = item->details->outline.fusion;
        brush->fusion_id = shape->outline.key.id;
        brush_set(brush, U_RADII, brush->fusion->width, brush->fusion->count * MEMBER_VECTORS,
                  brush->fusion->least_radius, 0);
    }
}

static void set_pose(struct brush *brush, const struct look *look) {
    const struct posed *posed = &look->posed;
    const float *m = posed->to_upright;
    brush_set(brush, U_POSE_X, m[0], m[1], m[2], posed->upright.box.x0);
    brush_set(brush, U_POSE_Y, m[3], m[4], m[5], posed->upright.box.y0);
    brush_set(brush, U_POSE_W, m[6], m[7], m[8], 0);
    /* The projection's matrix takes a pixel's corner to biased sixteenths. The shader takes its
     * centre to texels, which it rounds down to a position. */
    const double fine = 1 << SHIFT_BITS;
    bool nearest = look->paint == PAINT_IMAGE && look->image.nearest;
    double start = (nearest ? 0 : 0.5 / POSITION_ONE - 0.5 / fine) - PROJECTION_BIAS / fine;
    struct matrix texels = pel_matrix_chain(
        pel_matrix_chain(matrix_moving(-0.5, -0.5), pel_matrix_of_floats(posed->to_texels)),
        matrix_placing(1 / fine, 1 / fine, start, start));
    brush_set(brush, U_TEXELS_X, texels.at[0], texels.at[1], texels.at[2], 0);
    brush_set(brush, U_TEXELS_Y, texels.at[3], texels.at[4], texels.at[5], 0);
}

/* Textures */

static double from_ramp(int64_t value) {
    return (double)value / (double)RAMP_ONE;
}

/* Texels are counted from the centre of the first pixel of the bounds, where floats are precise. */
static void set_axes(struct brush *brush, const struct mapping axes[2], pel_box bounds) {
    brush_set(brush, U_MAP, from_ramp(axes[0].step), 0, 0, from_ramp(axes[1].step));
    brush_set(brush, U_MAP_START, from_ramp(axes[0].start + bounds.x0 * axes[0].step),
              from_ramp(axes[1].start + bounds.y0 * axes[1].step), bounds.x0 + 0.5,
              bounds.y0 + 0.5);
    brush_set(brush, U_MAP_LAST, axes[0].size - 1, axes[1].size - 1, 0, 0);
}

static void set_table(struct brush *brush, const struct pooled *table) {
    brush->textures[UNIT_TABLE] = table->name;
    brush_set(brush, U_UV, 1, 0, 0, 1);
    brush_set(brush, U_UV_START, 0.5 - table->box.x0, 0.5 - table->box.y0, inverse(table->width),
              inverse(table->height));
}

/* For a texture that holds the buffer as it lies, rather than the cutout. */
static void read_through_cutout(struct brush *brush, const struct cutout *cutout,
                                int32_t flip_rows) {
    pel_box places[3];
    for (int i = 0; i < 3; i++) {
        places[i] = pel_cutout_in_buffer(cutout, box_move((pel_box){0, 0, 1, 1}, i == 1, i == 2));
        places[i].y0 = flip_rows > 0 ? flip_rows - 1 - places[i].y0 : places[i].y0;
    }
    brush_set(brush, U_UV, places[1].x0 - places[0].x0, places[1].y0 - places[0].y0,
              places[2].x0 - places[0].x0, places[2].y0 - places[0].y0);
    brush->uniforms.at[U_UV_START][0] += (float)places[0].x0;
    brush->uniforms.at[U_UV_START][1] += (float)places[0].y0;
}

static void set_footprints(struct brush *brush, struct footprint x, struct footprint y) {
    brush_set(brush, U_FOOTPRINTS, x.wide, y.wide, x.narrow, y.narrow);
}

/* The caller's texture has no halved copies, so a pixel's footprint is taken on it as it is. */
static void read_unhalved(struct brush *brush, const struct image_paint *image) {
    pel_box extent = cutout_extent(&image->cutout);
    float(*at)[4] = brush->uniforms.at;
    struct footprint footprints[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const struct mapping *mapping = &image->axes[axis];
        float factor = (float)(1 << mapping->level);
        at[U_MAP][3 * axis] *= factor;
        at[U_MAP_START][axis] = (at[U_MAP_START][axis] + 0.5F) * factor - 0.5F;
        at[U_MAP_LAST][axis] = (float)(box_span(extent, (int)axis).end - 1);
        footprints[axis] = mapping->level > 0 ? footprint_for(mapping->footprint.wide * factor, 0)
                                              : mapping->footprint;
    }
    set_footprints(brush, footprints[0], footprints[1]);
}

static void set_image(struct brush *brush, const struct item *item) {
    const struct image_paint *image = &item->look.image;
    const struct picture *picture = item->details->picture;
    pel_box promised = picture->buffer.format.alpha ? image->opaque : BOX_ALL;
    brush_set(brush, U_PROMISE, promised.x0, promised.y0, promised.x1, promised.y1);
    set_axes(brush, image->axes, item->look.bounds);
    if (picture->texture) {
        const struct buffer *buffer = &picture->buffer;
        set_table(brush, &(struct pooled){picture->texture, buffer->width, buffer->height,
                                          .box = BOX_NONE});
        read_through_cutout(brush, &image->cutout, picture->bottom_up ? buffer->height : 0);
        read_unhalved(brush, image);
        return;
    }
    set_footprints(brush, image->axes[0].footprint, image->axes[1].footprint);
    if (!image_halved(image)) {
        read_through_cutout(brush, &image->cutout, 0);
    }
}

static void set_gradient(struct brush *brush, const struct look *look) {
    const struct gradient_paint *gradient = &look->gradient;
    pel_box bounds = look->bounds;
    int64_t start = gradient->start + bounds.x0 * gradient->step_x + bounds.y0 * gradient->step_y;
    brush_set(brush, U_MAP, from_ramp(gradient->step_x), 0, from_ramp(gradient->step_y), 0);
    brush_set(brush, U_MAP_START, from_ramp(start), 0, bounds.x0 + 0.5, bounds.y0 + 0.5);
    brush_set(brush, U_MAP_LAST, gradient->size - 1, 0, 0, 0);
}

static void set_shadow(const struct gles *gles, struct brush *brush, const struct item *shadow) {
    const struct mapping *axes = shadow->look.shadow.axes;
    const struct pooled *table = plane_on_device(gles, shadow->details->table);
    pel_box box =
        look_is_posed(&shadow->look) ? shadow->look.posed.upright.box : shadow->look.bounds;
    brush->textures[UNIT_SHADOW] = table->name;
    brush_set(brush, U_SHADOW_BOX, box.x0, box.y0, box.x1, box.y1);
    brush_set(brush, U_SHADOW_MAP, from_ramp(axes[0].step), from_ramp(axes[1].step),
              from_ramp(axes[0].start + box.x0 * axes[0].step),
              from_ramp(axes[1].start + box.y0 * axes[1].step));
    brush_set(brush, U_SHADOW_HOLD, axes[0].hold, axes[1].hold, from_ramp(axes[0].skip),
              from_ramp(axes[1].skip));
    brush_set(brush, U_SHADOW_LAST, axes[0].size - 1, axes[1].size - 1,
              shadow->look.opacity / 255.0, 0);
    brush_set(brush, U_SHADOW_UV, 0.5 - table->box.x0, 0.5 - table->box.y0, inverse(table->width),
              inverse(table->height));
}

/* Panes */

static void set_light(struct brush *brush, const struct material *material) {
    const struct optics *optics = &material->relief.optics;
    const struct press *press = &material->press;
    double reflectance = (optics->ior - 1.0) / (optics->ior + 1.0);
    brush_set(brush, U_BEND, inverse(optics->band), optics->reach, material->relief.fringe_floor,
              material->fine_share / 32768.0);
    brush_set(brush, U_RIM, optics->light_x, optics->light_y, inverse(optics->rim),
              1 - reflectance * reflectance);
    for (int key = 0; key < STYLE_KEYS; key++) {
        brush->uniforms.at[U_TERMS + key / 4][key % 4] = optics->terms[key];
    }
    brush_set(brush, U_PRESS, press->x, press->y, inverse((double)press->radius * press->radius),
              press->pull);
    brush_set(brush, U_PRESS_MORE, press->glow, 0, 0, 0);
}

static void set_optics(struct brush *brush, const struct look *look) {
    const struct material *material = &look->material;
    const struct optics *optics = &material->relief.optics;
    const struct contact *contact = &material->relief.contact;
    const struct tone *tone = &material->tone;
    const struct progression *progression = &material->progression;
    const double level = 255 * 16;
    double shrink = 1 / (double)material->zoom;
    float per_ior = (float)inverse(optics->ior);
    brush_set(brush, U_BEND_MORE, 0, optics->mirror_reach, per_ior,
              inverse(snell_shift(0, per_ior)));
    brush_set(brush, U_SAMPLING, material->within.x0, material->within.y0, material->squeeze.gap,
              material->squeeze.depth);
    brush_set(brush, U_ZOOM, shape_centre(&look->shape, 0) * (1 - shrink),
              shape_centre(&look->shape, 1) * (1 - shrink), shrink, 0);
    brush_set(brush, U_CONTACT, contact->x, contact->y, inverse(contact->sigma),
              inverse(contact->scattered_sigma));
    pel_brush_color(brush, U_CONTACT_COLOR,
                    pixel_scale(material->contact_color, unit_to_byte(contact->alpha)));
    brush_set(brush, U_TONE, tone->gain / (double)max_int(tone->keep, 1), tone->keep / 4096.0,
              material->noise / 255.0, 0);
    brush_set(brush, U_TONE_ADD, tone->add[2] / level, tone->add[1] / level, tone->add[0] / level,
              tone->add[3] / level);
    brush_set(brush, U_LINE, progression->line[0], progression->line[1], progression->line[2],
              progression->kind == PEL_PROGRESSION_RADIAL);
    const float *stops = progression->stops;
    brush_set(brush, U_STOPS, stops[0], stops[1], stops[2], stops[3]);
    brush_set(brush, U_STOPS_MORE, stops[4], stops[5], stops[6], 0);
}

static void set_layers(const struct gles *gles, struct brush *brush, const struct item *item) {
    const int32_t *screen = gles_screen(gles);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const struct plane *plane = item->details->layers[layer];
        if (plane) {
            const struct filter *filter = &plane->recipe.filter;
            const int32_t *grid = filter_grid(filter, screen);
            const double extent[2] = {(double)grid[0] / (1 << filter->level[0]),
                                      (double)grid[1] / (1 << filter->level[1])};
            pel_brush_source(brush, layer, plane_on_device(gles, plane), extent,
                             filter->contained ? grid : screen);
        }
    }
}

void pel_brush_item(const struct gles *gles, struct brush *brush, const struct item *item) {
    const struct look *look = &item->look;
    *brush = (struct brush){0};
    set_outline(gles, brush, item);
    if (look_is_posed(look)) {
        set_pose(brush, look);
    }
    if (look->paint == PAINT_SHADOW) {
        set_shadow(gles, brush, item);
        return;
    }
    if (item_shadow(&gles->plan->list, item)) {
        set_shadow(gles, brush, item->details->shadow);
    }
    if (look->paint != PAINT_COLOR && look->paint != PAINT_BRACKET && item->details->table) {
        set_table(brush, plane_on_device(gles, item->details->table));
    }
    if (look->paint == PAINT_COLOR) {
        pel_brush_color(brush, U_COLOR, look->color);
    } else if (look->paint == PAINT_GRADIENT) {
        set_gradient(brush, look);
    } else if (look->paint == PAINT_IMAGE) {
        set_image(brush, item);
    } else if (look->paint == PAINT_SPACE) {
        const struct plane *plane = item->details->layers[0];
        pel_box texels = box_intersect(pel_space_texels(look), plane->window.box);
        set_table(brush, plane_on_device(gles, plane));
        brush_set(brush, U_MAP_LAST, texels.x1 - 1, texels.y1 - 1, texels.x0, texels.y0);
    } else if (look->paint == PAINT_SURFACE) {
        pel_brush_color(brush, U_COLOR, look->material.surface_color);
        set_light(brush, &look->material);
    } else if (look->paint == PAINT_PANE) {
        set_light(brush, &look->material);
        set_optics(brush, look);
        set_layers(gles, brush, item);
        if (item->details->grain) {
            set_table(brush, plane_on_device(gles, item->details->grain));
        }
    }
}

features pel_brush_image_as_source(const struct gles *gles, struct brush *brush,
                                   const struct item *item, pel_box box) {
    const int32_t *screen = gles_screen(gles);
    features key = pel_step_features(item, STEP_WHOLE, ZONE_INSIDE);
    pel_brush_item(gles, brush, item);
    float(*at)[4] = brush->uniforms.at;
    bool sideways = at[U_UV][0] == 0;
    if (!box_contains(item->look.image.aligned, box) || sideways) {
        return 0;
    }
    for (size_t axis = 0; axis < 2; axis++) {
        float direction = at[U_UV][3 * axis];
        at[U_SOURCES + 1][axis] = at[U_MAP_START][2 + axis] -
                                  (float)floor_int(at[U_MAP_START][axis]) -
                                  direction * at[U_UV_START][axis];
        at[U_SOURCES + 1][2 + axis] = direction * at[U_UV_START][2 + axis];
    }
    brush_set(brush, U_SOURCES, 1, 1, screen[0], screen[1]);
    brush_set(brush, U_SOURCES + 2, box.x0 + 0.5, box.y0 + 0.5, box.x1 - 0.5, box.y1 - 0.5);
    brush->textures[0] = brush->textures[UNIT_TABLE];
    return WITH(PROMISED) | (key & WITH(SWAPPED));
}

void pel_brush_add_layer(const struct gles *gles, struct brush *brush,
                         const struct canvas *canvas) {
    const double extent[2] = {canvas->grid[0], canvas->grid[1]};
    pel_brush_source(brush, 0, texture_at(&gles->textures, canvas->texture), extent,
                     canvas->screen);
}

void pel_brush_layer(const struct gles *gles, struct brush *brush, const struct canvas *canvas) {
    *brush = (struct brush){0};
    brush_set(brush, U_WEIGHT, 1, 0, 0, 0);
    pel_brush_add_layer(gles, brush, canvas);
}
