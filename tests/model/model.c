#include "model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct model model_create(int width, int height) {
    struct model model = {calloc(3 * (size_t)width * height, sizeof(float)), width, height};
    if (!model.levels) {
        abort();
    }
    return model;
}

struct model model_crop(const struct model *model, pel_box box) {
    struct model part = model_create(box.x1 - box.x0, box.y1 - box.y0);
    for (int y = 0; y < part.height; y++) {
        memcpy(model_at(&part, 0, y), model_at(model, box.x0, box.y0 + y),
               3 * sizeof(float) * part.width);
    }
    return part;
}

static int mirrored(int index, int count) {
    index = abs(2 * index + 1) / 2 % (2 * count);
    return index < count ? index : 2 * count - 1 - index;
}

/* Blurs the columns and makes them rows, so that twice is the whole blur. */
static struct model blur_and_transpose(const struct model *source, double sigma) {
    struct model result = model_create(source->height, source->width);
    struct model sums = model_create(source->width, 1);
    int radius = (int)ceil(4.5 * sigma);
    for (int y = 0; y < source->height; y++) {
        double total = 0;
        memset(sums.levels, 0, 3 * sizeof(float) * sums.width);
        for (int tap = -radius; tap <= radius; tap++) {
            const float *row = model_at(source, 0, mirrored(y + tap, source->height));
            float weight = tap == 0 ? 1 : (float)exp(-tap * tap / (2 * sigma * sigma));
            total += weight;
            for (int i = 0; i < 3 * sums.width; i++) {
                sums.levels[i] += weight * row[i];
            }
        }
        for (int i = 0; i < 3 * sums.width; i++) {
            model_at(&result, y, i / 3)[i % 3] = (float)(sums.levels[i] / total);
        }
    }
    free(sums.levels);
    return result;
}

struct model model_blur(const struct model *model, double sigma_x, double sigma_y) {
    struct model halfway = blur_and_transpose(model, sigma_y);
    struct model result = blur_and_transpose(&halfway, sigma_x);
    free(halfway.levels);
    return result;
}

double model_sample(const struct model *model, pel_point place, int channel) {
    int left = (int)floor(place.x - 0.5), top = (int)floor(place.y - 0.5);
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        int x = left + i % 2, y = top + i / 2;
        sum += model_at(model, mirrored(x, model->width), mirrored(y, model->height))[channel] *
               (1 - fabs(place.x - 0.5 - x)) * (1 - fabs(place.y - 0.5 - y));
    }
    return sum;
}

double model_polygon_distance(const pel_point *corners, int count, pel_point place) {
    double least = INFINITY;
    bool inside = false;
    pel_point from = corners[count - 1];
    for (int i = 0; i < count; from = corners[i++]) {
        double run = corners[i].x - from.x, rise = corners[i].y - from.y;
        double x = place.x - from.x, y = place.y - from.y;
        inside ^= (y < 0) != (place.y < corners[i].y) && x < y / rise * run;
        double along = (x * run + y * rise) / (run * run + rise * rise);
        along = along > 0 ? along : 0;
        along = along < 1 ? along : 1;
        x -= along * run;
        y -= along * rise;
        least = x * x + y * y < least ? x * x + y * y : least;
    }
    return inside ? -sqrt(least) : sqrt(least);
}
