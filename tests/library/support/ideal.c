#include "ideal.h"

#include <math.h>

struct shade shade_of(pel_color color) {
    return (struct shade){{color.b * color.a, color.g * color.a, color.r * color.a, color.a}};
}

struct shade shade_at(const struct surface *surface, int x, int y) {
    uint32_t color = surface_get(surface, x, y);
    double factor = surface->layout.straight_alpha ? channel(color, 3) / 255.0 : 1;
    struct shade shade;
    for (int c = 0; c < 4; c++) {
        shade.c[c] = channel(color, c) / 255.0 * (c < 3 ? factor : 1);
    }
    return shade;
}

struct shade shade_mix(struct shade from, struct shade to, double share) {
    for (int c = 0; c < 4; c++) {
        from.c[c] += (to.c[c] - from.c[c]) * share;
    }
    return from;
}

struct shade shade_over(struct shade above, struct shade below) {
    for (int c = 0; c < 4; c++) {
        below.c[c] = above.c[c] + below.c[c] * (1 - above.c[3]);
    }
    return below;
}

double clamp(double value, double least, double greatest) {
    return fmax(least, fmin(value, greatest));
}

double outline_distance(const struct outline *outline, double x, double y) {
    static const int corners[2][2] = {{0, 1}, {3, 2}};
    double half_width = outline->rect.width / 2.0, half_height = outline->rect.height / 2.0;
    x -= outline->rect.x + half_width;
    y -= outline->rect.y + half_height;
    double radius = fmin(outline->radii[corners[y >= 0][x >= 0]], fmin(half_width, half_height));
    double across = fabs(x) - (half_width - radius), down = fabs(y) - (half_height - radius);
    return (across > 0 && down > 0 ? hypot(across, down) : fmax(across, down)) - radius;
}

/* The share of a pixel's side, centred on `place`, that lies in a length from `start`. */
static double overlap(double place, double start, double length) {
    return fmax(fmin(place + 0.5, start + length) - fmax(place - 0.5, start), 0);
}

/* Distance gives it beside a smooth edge, and a box's overlap at sharp corners and thin parts. */
static double coverage(const struct outline *outline, double x, double y, double inset) {
    const double corner_loss = 0.2146;
    pel_rect rect = outline->rect;
    double width = rect.width - 2 * inset, height = rect.height - 2 * inset;
    double box = overlap(x, rect.x + inset, width) * overlap(y, rect.y + inset, height);
    double thick = fmin(box, clamp(0.5 - outline_distance(outline, x, y) - inset, 0, 1));
    if (box == 0 || thick > 0.999) {
        return thick;
    }
    double thin = box;
    for (int i = 0; i < 4; i++) {
        double radius = clamp(outline->radii[i] - inset, 0, fmin(width, height) / 2);
        thin -= box * corner_loss * radius * radius / (width * height);
    }
    return thin + (thick - thin) * clamp(fmin(width, height) - 1, 0, 1);
}

static struct shade faded(pel_color color, double share) {
    return shade_mix(shade_of(CLEAR), shade_of(color), share);
}

void ideal_load(struct ideal *ideal, const struct surface *surface) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        ideal->at[i / WIDTH][i % WIDTH] = shade_at(surface, i % WIDTH, i / WIDTH);
    }
}

static int mirrored(int index, int count) {
    while (index < 0 || index >= count) {
        index = index < 0 ? -1 - index : 2 * count - 1 - index;
    }
    return index;
}

static void blur_along(struct ideal *to, const struct ideal *from, double sigma, bool down) {
    int radius = (int)ceil(4.5 * sigma);
    double total = 0;
    *to = (struct ideal){0};
    for (int tap = -radius; tap <= radius; tap++) {
        total += exp(-0.5 * tap * tap / sigma / sigma);
    }
    for (int tap = -radius; tap <= radius; tap++) {
        double weight = exp(-0.5 * tap * tap / sigma / sigma) / total;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH, y = i / WIDTH;
            const struct shade *source = down ? &from->at[mirrored(y + tap, HEIGHT)][x]
                                              : &from->at[y][mirrored(x + tap, WIDTH)];
            for (int c = 0; c < 4; c++) {
                to->at[y][x].c[c] += weight * source->c[c];
            }
        }
    }
}

void ideal_blur(struct ideal *ideal, double sigma) {
    static struct ideal halfway;
    if (sigma > 0) {
        blur_along(&halfway, ideal, sigma, false);
        blur_along(ideal, &halfway, sigma, true);
    }
}

struct shade ideal_sample(const void *ideal, double x, double y) {
    int left = (int)floor(x - 0.5), top = (int)floor(y - 0.5);
    struct shade rows[2];
    for (int i = 0; i < 2; i++) {
        const struct shade *row = ((const struct ideal *)ideal)->at[mirrored(top + i, HEIGHT)];
        rows[i] =
            shade_mix(row[mirrored(left, WIDTH)], row[mirrored(left + 1, WIDTH)], x - 0.5 - left);
    }
    return shade_mix(rows[0], rows[1], y - 0.5 - top);
}

void ideal_draw(struct ideal *ideal, const struct figure *figure) {
    static struct ideal shadow;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        shadow.at[y][x] = faded(figure->shadow_color,
                                coverage(&figure->outline, x + 0.5 - figure->shadow_offset.x,
                                         y + 0.5 - figure->shadow_offset.y, 0));
    }
    ideal_blur(&shadow, figure->shadow_sigma);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int row = i / WIDTH, column = i % WIDTH;
        double x = column + 0.5, y = row + 0.5;
        struct shade *pixel = &ideal->at[row][column];
        struct shade ground = shade_over(shadow.at[row][column], *pixel);
        struct shade fill =
            figure->function ? figure->function(figure->paint, x, y) : shade_of(figure->color);
        double covered = coverage(&figure->outline, x, y, 0);
        double within = coverage(&figure->outline, x, y, figure->border_width);
        double border = covered > 0 ? clamp(1 - within / covered, 0, 1) : 0;
        fill = shade_over(faded(figure->border_color, border), shade_over(fill, *pixel));
        struct shade after = shade_mix(ground, fill, covered);
        *pixel = shade_mix(after, *pixel, figure->transparency);
    }
}

void dress_as(pel_node *node, const struct figure *figure) {
    const float *radii = figure->outline.radii;
    OK(pel_node_set_snap(node, false));
    OK(pel_node_set_rect(node, figure->outline.rect));
    OK(pel_node_set_radii(node, radii[0], radii[1], radii[2], radii[3]));
    OK(pel_node_set_opacity(node, 1 - figure->transparency));
    OK(pel_node_set_border(node, figure->border_width, figure->border_color));
    OK(pel_node_set_shadow(node, figure->shadow_sigma, figure->shadow_offset,
                           figure->shadow_color));
}

struct errors {
    double greatest, squares;
};

static struct errors measure(const struct ideal *ideal, const struct surface *surface,
                             pel_box box) {
    struct errors errors = {0, 0};
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            struct shade got = shade_at(surface, x, y);
            for (int c = 0; c < 4; c++) {
                double error = fabs(got.c[c] - ideal->at[y][x].c[c]);
                errors.greatest = error <= errors.greatest ? errors.greatest : error;
                errors.squares += error * error;
            }
        }
    }
    return errors;
}

double ideal_error(const struct ideal *ideal, const struct surface *surface, pel_box box) {
    return 255 * measure(ideal, surface, box).greatest;
}

/* Over three channels, so that an alpha that is always right does not flatter the figure. */
double ideal_psnr(const struct ideal *ideal, const struct surface *surface, pel_box box) {
    return 10 * log10(3.0 * (double)box_area(box) / measure(ideal, surface, box).squares);
}
