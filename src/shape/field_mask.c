/* A mask's coverage, and the contour where that is a half. */
#include "shape/field_steps.h"

enum {
    /* A pixel averages at most this many samples each way of a mask that is larger. */
    MOST_SAMPLES = 16
};

uint8_t pel_mask_alpha(const struct buffer *mask, int32_t x, int32_t y) {
    return mask->format.alpha ? buffer_at(mask, x, y)[mask->format.bytes - 1] : 255;
}

static float alpha_between(const struct buffer *mask, double x, double y) {
    x = clamp_double(x - 0.5, 0, mask->width - 1);
    y = clamp_double(y - 0.5, 0, mask->height - 1);
    int32_t left = (int32_t)x;
    int32_t top = (int32_t)y;
    int32_t right = min_int(left + 1, mask->width - 1);
    float rows[2];
    for (int i = 0; i < 2; i++) {
        int32_t row = min_int(top + i, mask->height - 1);
        float first = pel_mask_alpha(mask, left, row);
        rows[i] = first + ((float)pel_mask_alpha(mask, right, row) - first) * (float)(x - left);
    }
    return rows[0] + (rows[1] - rows[0]) * (float)(y - top);
}

void pel_cover_mask(const struct field *field, const struct buffer *mask) {
    double step_x = (double)mask->width / field->size[0];
    double step_y = (double)mask->height / field->size[1];
    int32_t across = min_int(ceil_int(step_x), MOST_SAMPLES);
    int32_t down = min_int(ceil_int(step_y), MOST_SAMPLES);
    uint8_t *out = field->coverage;
    for (int32_t y = 0; y < field->size[1]; y++) {
        for (int32_t x = 0; x < field->size[0]; x++) {
            if (step_x == 1 && step_y == 1) {
                *out++ = pel_mask_alpha(mask, x, y);
                continue;
            }
            float sum = 0;
            for (int32_t j = 0; j < down; j++) {
                for (int32_t i = 0; i < across; i++) {
                    sum += alpha_between(mask, (x + (i + 0.5) / across) * step_x,
                                         (y + (j + 0.5) / down) * step_y);
                }
            }
            *out++ = (uint8_t)round_int(sum / (float)(across * down));
        }
    }
}

static float level_at(const struct field *field, int32_t x, int32_t y) {
    bool within = x >= 0 && y >= 0 && x < field->size[0] && y < field->size[1];
    return (within ? (float)field->coverage[(ptrdiff_t)y * field->size[0] + x] : 0) - 127.5F;
}

/* One cell of marching squares, between the centres of four pixels. */
static void trace_cell(struct field_build *build, int32_t x, int32_t y) {
    static const int32_t corners[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    pel_point crossings[4];
    int count = 0;
    float from = level_at(&build->field, x, y);
    for (int side = 0; side < 4; side++) {
        const int32_t *a = corners[side];
        const int32_t *b = corners[side + 1];
        float to = level_at(&build->field, x + b[0], y + b[1]);
        if ((from > 0) != (to > 0)) {
            float t = from / (from - to);
            crossings[count++] = (pel_point){(float)(x + a[0]) + 0.5F + (float)(b[0] - a[0]) * t,
                                             (float)(y + a[1]) + 0.5F + (float)(b[1] - a[1]) * t};
        }
        from = to;
    }
    for (int i = 0; i + 1 < count; i += 2) {
        build_add_segment(build, (struct segment){crossings[i].x, crossings[i].y,
                                                  crossings[i + 1].x, crossings[i + 1].y});
    }
}

void pel_trace_coverage(struct field_build *build) {
    const struct field *field = &build->field;
    for (int32_t y = -1; y < field->size[1]; y++) {
        int before = 0;
        for (int32_t x = -1; x < field->size[0]; x++) {
            int next = (level_at(field, x + 1, y) > 0) + (level_at(field, x + 1, y + 1) > 0);
            if (before != next || next == 1) {
                trace_cell(build, x, y);
            }
            before = next;
        }
    }
}
