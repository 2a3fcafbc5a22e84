#include "model.h"

#include <math.h>
#include <stdlib.h>

#define STYLE(key) ((double)pane->style[PEL_STYLE_##key])

struct layers {
    pel_box box; /* of the picture that they cover */
    struct model fine, scattered, wide, lengthwise;
};

static double limited(double value, double greatest) {
    return fmax(0, fmin(value, greatest));
}

static double between(double from, double to, double share) {
    return from + (to - from) * share;
}

static double ease(double share) {
    share = limited(share, 1);
    return share * share * (3 - 2 * share);
}

void model_pane_set_style(struct model_pane *pane, const pel_style *style, float scale) {
    static const pel_style_key lengths[] = {PEL_STYLE_BLUR, PEL_STYLE_SCATTER, PEL_STYLE_WIDE,
                                            PEL_STYLE_BAND, PEL_STYLE_DEPTH,   PEL_STYLE_BEVEL};
    for (pel_style_key key = PEL_STYLE_BLUR; pel_style_key_name(key); key++) {
        pel_status status = key == PEL_STYLE_TINT ? pel_style_color(style, key, &pane->tint)
                                                  : pel_style_number(style, key, &pane->style[key]);
        if (status != PEL_OK) {
            abort();
        }
    }
    for (size_t i = 0; i < sizeof lengths / sizeof lengths[0]; i++) {
        pane->style[lengths[i]] *= scale;
    }
}

float model_preset_share(float side) {
    const float size = fminf(side / 56, 1);
    return size * fmaxf(size * size, 0.5F);
}

/* The angle at which light meets a quarter-round bevel, at this share of its width. */
static double slant(double share) {
    return asin(1 - fmax(share, 0.002));
}

static double deflection(const struct model_pane *pane, double share) {
    return tan(slant(share) - asin(sin(slant(share)) / STYLE(IOR)));
}

static double profile(const struct model_pane *pane, double share) {
    if (STYLE(PROFILE) == PEL_PROFILE_SNELL) {
        return deflection(pane, share) / deflection(pane, 0) * ease(4 * (1 - share));
    }
    return exp(-share / 0.225) * pow(1 - share * share, 2);
}

/* `x` and `y` are the normal. */
static void illuminate(const struct model_pane *pane, struct model_optics *optics, double depth,
                       double share, double x, double y) {
    double angle = STYLE(LIGHT_ANGLE) * acos(-1) / 180;
    double facing = x * sin(angle) - y * cos(angle);
    double rim = STYLE(BEVEL) > 0 ? 1 - ease(depth / (2 * STYLE(BEVEL))) : 0;
    double glint =
        pow(fabs(facing), STYLE(SPECULAR_POWER)) * (facing > 0 ? 1 : STYLE(COUNTER_LIGHT));
    double head_on = pow((STYLE(IOR) - 1) / (STYLE(IOR) + 1), 2);
    double grazing = (1 - head_on) * pow(1 - cos(slant(share)), 5);
    double light = STYLE(SPECULAR) * glint * rim + STYLE(FRESNEL) * grazing;
    double line = STYLE(EDGE) * rim;
    light = fmin(light, 1 - line);
    bool blends = STYLE(EDGE) > 0 && STYLE(BEVEL) > 0;
    double shade = STYLE(CONTOUR) * rim * (1 - fabs(facing)) + line + (blends ? light : 0);
    optics->shade = fmax(1 - shade, 0);
    optics->light = 255 * (light + line / 2);
}

static double bend_at(const struct model_pane *pane, double depth, double band) {
    return depth < band ? profile(pane, depth / band) : 0;
}

struct model_optics model_optics_at(const struct model_pane *pane, int x, int y) {
    pel_box box = pane->box;
    double half_width = (box.x1 - box.x0) / 2.0, half_height = (box.y1 - box.y0) / 2.0;
    double inradius = fmin(half_width, half_height), radius = fmin(pane->radius, inradius);
    double centre_x = box.x0 + half_width + pane->slip.x,
           centre_y = box.y0 + half_height + pane->slip.y;
    double right = x + 0.5 - centre_x, down = y + 0.5 - centre_y;
    double out_x = fabs(right) - half_width, out_y = fabs(down) - half_height;
    double distance = fmin(out_x, out_y) > -radius ? hypot(out_x + radius, out_y + radius) - radius
                                                   : fmax(out_x, out_y);
    double depth = fmax(-distance, 0), band = fmin(STYLE(BAND), inradius);
    double share = depth < band ? depth / band : 1;

    /* Normals are those of a rounder box, so that the band has no crease. */
    double rounder = fmin(fmax(1.5 * radius, fmax(band, 2 * STYLE(BEVEL))), inradius);
    double normal_x = copysign(fmax(out_x + rounder, 0), right);
    double normal_y = copysign(fmax(out_y + rounder, 0), down);
    double length = fmax(hypot(normal_x, normal_y), 1e-9);
    normal_x /= length;
    normal_y /= length;

    struct model_optics optics = {limited(0.5 - distance, 1), .edge = pow(1 - share, 2)};
    double base_x = centre_x + right / STYLE(ZOOM);
    double base_y = centre_y + down / STYLE(ZOOM);
    double reach =
        STYLE(PROFILE) == PEL_PROFILE_SNELL ? STYLE(DEPTH) : -fmin(STYLE(DEPTH), inradius);
    double bend = bend_at(pane, depth, band);
    double outer = fmax(depth - 0.5, 0);
    double span =
        1 / STYLE(ZOOM) + reach * (bend_at(pane, outer, band) - bend_at(pane, outer + 1, band));
    optics.fringed_taps =
        2 * fabs(reach) * STYLE(DISPERSION) >
        fabs(1 / STYLE(ZOOM) + reach * (bend_at(pane, 0, band) - bend_at(pane, 1, band)));
    optics.across = (pel_point){normal_x * span, normal_y * span};
    for (int c = 0; c < 3; c++) {
        double shift = reach * bend * (1 + (1 - c) * STYLE(DISPERSION) * bend);
        optics.places[c] = (pel_point){base_x + normal_x * shift, base_y + normal_y * shift};
    }
    double inward = fmin(3 * STYLE(DEPTH), inradius) * optics.edge;
    optics.mirrored = (pel_point){base_x - normal_x * inward, base_y - normal_y * inward};
    illuminate(pane, &optics, depth, share, normal_x, normal_y);
    return optics;
}

void model_tone(const struct model_pane *pane, double levels[3]) {
    const double tint[3] = {pane->tint.b, pane->tint.g, pane->tint.r};
    double luma = 0.0722 * levels[0] + 0.7152 * levels[1] + 0.2126 * levels[2];
    for (int c = 0; c < 3; c++) {
        double saturated = limited(between(luma, levels[c], STYLE(SATURATION)), 255);
        levels[c] =
            between(between(127.5, saturated, STYLE(CONTRAST)), 255 * tint[c], pane->tint.a) +
            255 * STYLE(LIFT);
    }
}

static pel_box grown_within(pel_box box, double margin, const struct model *model) {
    return (pel_box){limited(box.x0 - ceil(margin), model->width),
                     limited(box.y0 - ceil(margin), model->height),
                     limited(box.x1 + ceil(margin), model->width),
                     limited(box.y1 + ceil(margin), model->height)};
}

static struct layers blur_layers(const struct model *backdrop, const struct model_pane *pane) {
    double frost = hypot(STYLE(BLUR), 0.6 * STYLE(SCATTER));
    double margin = 2 * STYLE(DEPTH) + 4.5 * (frost + STYLE(WIDE)) + 2;
    struct layers layers = {.box = grown_within(pane->box, margin, backdrop)};
    struct model near = model_crop(backdrop, layers.box);
    layers.fine = model_blur(&near, STYLE(BLUR), STYLE(BLUR));
    if (STYLE(SCATTER) > 0) {
        layers.scattered = model_blur(&near, frost, frost);
    }
    if (STYLE(WIDE) > 0) {
        layers.wide = model_blur(&near, STYLE(WIDE), STYLE(WIDE));
    }
    if (STYLE(WIDE) > 0 && STYLE(HIGH_PASS) > 0) {
        bool lying = pane->box.x1 - pane->box.x0 >= pane->box.y1 - pane->box.y0;
        double sigma = 0.7 * STYLE(WIDE);
        layers.lengthwise = model_blur(&layers.fine, lying ? sigma : 0, lying ? 0 : sigma);
    }
    free(near.levels);
    return layers;
}

static double look(const struct layers *layers, const struct model *layer, pel_point place,
                   int channel) {
    place = (pel_point){place.x - (float)layers->box.x0, place.y - (float)layers->box.y0};
    return model_sample(layer, place, channel);
}

/* Where the bend squeezes more into a pixel than the blur smooths, taps are spread across it. */
static double look_finely(const struct layers *layers, const struct model_pane *pane,
                          const struct model_optics *optics, int c) {
    double gap = hypot(1.1, (layers->wide.levels ? 3.6 : 2.6) * STYLE(BLUR));
    double excess = fmax(hypotf(optics->across.x, optics->across.y) / gap - 1, 0);
    int pairs = (int)fmin(excess / 2 + 1, 3);
    double own = look(layers, &layers->fine, optics->places[c], c), sum = own;
    pel_point centre = optics->places[optics->fringed_taps ? c : 1];
    for (int tap = -pairs; tap <= pairs && excess > 0; tap++) {
        double share = tap / (2.0 * pairs + 1);
        pel_point place = {centre.x + optics->across.x * share,
                           centre.y + optics->across.y * share};
        sum += tap != 0 ? look(layers, &layers->fine, place, c) : 0;
    }
    return between(own, sum / (2 * pairs + 1), fmin(excess / 0.3, 1));
}

static double see(const struct layers *layers, const struct model_pane *pane,
                  const struct model_optics *optics, pel_point centre, int c) {
    double level = look_finely(layers, pane, optics, c);
    if (layers->scattered.levels) {
        level =
            between(look(layers, &layers->scattered, optics->places[c], c), level, optics->edge);
    }
    if (STYLE(MIRROR) > 0) {
        level = between(level, look(layers, &layers->fine, optics->mirrored, c),
                        STYLE(MIRROR) * optics->edge);
    }
    if (layers->wide.levels) {
        double wide = look(layers, &layers->wide, centre, c);
        double base =
            layers->lengthwise.levels ? look(layers, &layers->lengthwise, centre, c) : wide;
        level = limited(wide + STYLE(FINE_SHARE) * (level - base), 255);
    }
    return level;
}

void model_draw_pane(struct model *picture, const struct model *backdrop,
                     const struct model_pane *pane) {
    struct layers layers = blur_layers(backdrop, pane);
    pel_box box = grown_within(pane->box, 1, picture);
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            struct model_optics optics = model_optics_at(pane, x, y);
            double seen[3];
            for (int c = 0; c < 3; c++) {
                seen[c] = see(&layers, pane, &optics, (pel_point){x + 0.5, y + 0.5}, c);
            }
            model_tone(pane, seen);
            float *levels = model_at(picture, x, y);
            for (int c = 0; c < 3; c++) {
                double lit = limited(seen[c] * optics.shade + optics.light, 255);
                levels[c] = (float)between(levels[c], lit, optics.coverage);
            }
        }
    }
    free(layers.fine.levels);
    free(layers.scattered.levels);
    free(layers.wide.levels);
    free(layers.lengthwise.levels);
}
