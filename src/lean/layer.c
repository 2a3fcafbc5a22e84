#include "lean/layer.h"

#include "kernels/pixel.h"

/* Up to this sigma, a filter of 3x3 stands in for the Gaussian, if its weights are out by no more
 * than this in all. */
#define WIDEST_SOFTENING 0.7F
#define WORST_SOFTENING 0.035F

enum {
    /* Rows of boxes are summed in groups of four, since no more fit a word. */
    GROUP_BITS = 2,
    GROUPS = 4,
    /* Outer taps that together weigh no more than this, of GAUSS_ONE, go to the next one in. */
    FAINTEST_TAIL = 3
};

/* How rows of pixels become rows of sums. */
enum reduction {
    REDUCE_COPY,
    REDUCE_SOFTEN,
    REDUCE_HALVE,
    REDUCE_BOX
};

struct lean_maker {
    struct lean_task task;
    enum reduction reduction;
    int32_t level;
    int32_t grid[2];     /* the size of the level */
    pel_box reduced;     /* the texels that the blur reads */
    pel_box spanned;     /* the pixels that those span, which may go past the screen */
    pel_box input;       /* those on the screen, with the ones that the others mirror */
    uint8_t weights[3];  /* of the softening */
    struct gauss gauss;  /* with a radius of 0 if there is none */
    bool widens;         /* it is blurred as ARGB, and not as sums */
    int32_t ring_height; /* in rows that have been blurred across */
    int32_t next;        /* row of the result */

    struct lean_tone *tone; /* NULL if it is only scaled */
    uint8_t *mirrored;      /* a row of RGB565 */
    uint32_t *carried, *line, *ring;
};

/* Dither */

/* As the kernel `store_565` squeezes its thresholds, in 1/32 of a step. */
#define ROUNDING(least, range, x, y) (((least) + DITHER_THRESHOLD(x, y) * (range) / 256) * 32 / 255)
#define DITHER_WORD(x, y)                                                                          \
    SPREAD(ROUNDING(DITHER_LEAST_5, DITHER_RANGE_5, x, y),                                         \
           ROUNDING(DITHER_LEAST_6, DITHER_RANGE_6, x, y),                                         \
           ROUNDING(DITHER_LEAST_5, DITHER_RANGE_5, x, y))
#define DITHER_WORDS(y)                                                                            \
    DITHER_WORD(0, y), DITHER_WORD(1, y), DITHER_WORD(2, y), DITHER_WORD(3, y), DITHER_WORD(4, y), \
        DITHER_WORD(5, y), DITHER_WORD(6, y), DITHER_WORD(7, y)
#define DITHER_ROW(y) {DITHER_WORDS(y), DITHER_WORDS(y)}

const uint32_t *pel_lean_dither(int32_t x, int32_t y) {
    static const uint32_t rows[DITHER_SIZE][2 * DITHER_SIZE] = {
        DITHER_ROW(0), DITHER_ROW(1), DITHER_ROW(2), DITHER_ROW(3),
        DITHER_ROW(4), DITHER_ROW(5), DITHER_ROW(6), DITHER_ROW(7)};
    return &rows[y & 7][x & 7];
}

/* Colour */

struct lean_colors pel_lean_colors(const struct material *material, int layer) {
    if (!has_bit(material->layers, LAYER_WIDE)) {
        return (struct lean_colors){material->tone, -1};
    }
    int32_t fine = mul_q15(32, material->fine_share);
    return (struct lean_colors){NO_TONE, layer == LAYER_WIDE ? 32 - fine : fine};
}

/* A line, in 1/65536, clamped to 0..top. Only a lift takes it out of that range. */
static void fill_table(uint16_t table[256], int32_t value, int32_t step, int32_t top) {
    if (value < 0 || (value + 255 * step) >> 16 > top) {
        for (int i = 0; i < 256; i++, value += step) {
            table[i] = (uint16_t)clamp_int(value >> 16, 0, top);
        }
        return;
    }
    for (uint16_t *entry = table; entry != table + 256; entry += 2, value += 2 * step) {
        uint32_t two = (uint32_t)value >> 16 | ((uint32_t)(value + step) & 0xffff0000);
        memcpy(entry, &two, sizeof two);
    }
}

void pel_lean_tone_init(struct lean_tone *out, const struct tone *tone, int32_t from) {
    static const float lumas[3] = {LUMA_BLUE / 32768.0F, LUMA_GREEN / 32768.0F,
                                   LUMA_RED / 32768.0F};
    float saturation = (float)tone->gain / (float)max_int(tone->keep, 1);
    /* A level is a 256th of the range, and its entry is for its middle. But bytes that saturation
     * leaves alone are levels as they stand. */
    const int32_t levels = from == 0 && tone->gain == tone->keep ? 255 : 256;
    for (int channel = 0; channel < 3; channel++) {
        const int32_t steps = channel == 1 ? 63 : 31;
        float level = (float)(levels << TONE_BITS) / (from > 0 ? (float)(from * steps) : 255);
        out->own[channel % 2] = (int32_t)(level * saturation);
        out->grey[channel] = (int32_t)(level * (1 - saturation) * lumas[channel]);

        /* In 1/65536 of the result. */
        const int32_t top = 32 * steps;
        const int32_t step = (tone->keep * top * 16 + levels - 1) / levels;
        const int32_t black = (int32_t)((float)(tone->add[channel] * top) * (4096.0F / 255));
        uint16_t *table = out->tables[channel];
        int32_t value = black + (levels == 256 ? step / 2 : 0);
        fill_table(table, value, step, top);
        /* Black and white, and all that is clipped to them, are exact. */
        table[0] = (uint16_t)clamp_int(black >> 16, 0, top);
        table[255] = (uint16_t)clamp_int((black + levels * step) >> 16, 0, top);
    }
}

float pel_lean_luma(const struct filter *filter, const struct lean_colors *colors,
                    const uint8_t *texel) {
    const struct tone *tone = &colors->tone;
    uint32_t spread = 0;
    memcpy(&spread, texel, (size_t)lean_texel_bytes(filter));
    spread = filter->lean == LEAN_565 ? 4 * ((spread | spread << 16) & SPREAD_565) : spread;
    float seen =
        (float)(spread_red(spread) * LUMA_RED + spread_blue(spread) * LUMA_BLUE) / (4 * 31) +
        (float)(spread_green(spread) * LUMA_GREEN) / (4 * 63);
    float added =
        (float)(tone->add[0] * LUMA_BLUE + tone->add[1] * LUMA_GREEN + tone->add[2] * LUMA_RED) /
        (255 * 16);
    int32_t weight = colors->share < 0 ? 8 * tone->keep : 1024 * colors->share;
    return (seen - added) / (float)weight;
}

/* Planning */

static void init_gauss(struct gauss *gauss, float sigma) {
    pel_gauss_init(gauss, sigma);
    while (gauss->radius > 1 && gauss->weights[gauss->radius] <= FAINTEST_TAIL &&
           gauss->weights[gauss->radius] + gauss->weights[gauss->radius - 1] <= GAUSS_MAX_SIDE) {
        gauss->weights[gauss->radius - 1] += gauss->weights[gauss->radius];
        gauss->radius--;
    }
}

/* The whole numbers, with a total of at most 32, that come nearest to a Gaussian's weights. Returns
 * that total, or 0 if none is near enough. */
static int32_t init_softening(uint8_t weights[3], const struct gauss *gauss) {
    /* A tap at 2 pixels spreads as much as four at 1, but is drawn less well by them. */
    int32_t outer = gauss->radius > 1 ? gauss->weights[2] : 0;
    float side = (float)(gauss->weights[1] + 2 * outer) / GAUSS_ONE;
    const float ideal[3] = {(1 - 2 * side) * (1 - 2 * side), side * (1 - 2 * side), side * side};
    int32_t best = 0;
    float least = WORST_SOFTENING;
    for (int32_t total = 32; total >= 20; total--) {
        int32_t corner = (int32_t)(ideal[2] * (float)total + 0.5F);
        int32_t edge = (int32_t)(ideal[1] * (float)total + 0.5F);
        int32_t centre = total - 4 * (corner + edge);
        float error = fabsf((float)centre / (float)total - ideal[0]) +
                      4 * fabsf((float)edge / (float)total - ideal[1]) +
                      4 * fabsf((float)corner / (float)total - ideal[2]);
        if (error < least) {
            least = error;
            best = total;
            weights[0] = (uint8_t)centre;
            weights[1] = (uint8_t)edge;
            weights[2] = (uint8_t)corner;
        }
    }
    return best;
}

/* The pixel that the screen shows at a place that may lie past its edges. */
static int32_t mirrored_pixel(int32_t place, int32_t size) {
    place = place < 0 ? -1 - place : place;
    return max_int(place < size ? place : 2 * size - 1 - place, 0);
}

/* The same for a texel past the far edge. That edge may fall inside the last texel, so the mirror
 * image lies between two: `weight` of 255 of the way from the first to the next. */
struct image {
    int32_t first;
    uint32_t weight;
};

static struct image far_image(const struct lean_maker *maker, int axis, int32_t texel) {
    const int32_t level = maker->level;
    int32_t start = max_int(2 * maker->task.size[axis] - ((texel + 1) << level), 0);
    return (struct image){start >> level, (uint32_t)(start & ((1 << level) - 1)) * 255 >> level};
}

/* What lies between two texels. Of sums it is just the nearer one. */
static uint32_t image_of(const struct lean_maker *maker, uint32_t first, uint32_t next,
                         uint32_t weight) {
    if (maker->widens) {
        return pixel_mix(first, next, weight);
    }
    return weight < 127 ? first : next;
}

static int32_t near_image(const struct lean_maker *maker, int axis, int32_t texel) {
    return texel < 0 ? min_int(-1 - texel, maker->grid[axis] - 1) : texel;
}

static void plan_boxes(struct lean_maker *maker) {
    int32_t apron = maker->reduction == REDUCE_SOFTEN || maker->reduction == REDUCE_HALVE;
    struct span reduced[2];
    struct span spanned[2];
    struct span input[2];
    for (int axis = 0; axis < 2; axis++) {
        int32_t size = maker->task.size[axis];
        struct span texels = box_span(maker->task.texels, axis);
        struct span read = {texels.start - maker->gauss.radius, texels.end + maker->gauss.radius};
        maker->grid[axis] = shift_up(size, maker->level);
        reduced[axis].start = max_int(read.start, 0);
        if (read.end > maker->grid[axis]) {
            reduced[axis].start =
                min_int(reduced[axis].start, far_image(maker, axis, read.end - 1).first);
        }
        reduced[axis].end = min_int(read.end, maker->grid[axis]);
        spanned[axis] = (struct span){(reduced[axis].start << maker->level) - apron,
                                      (reduced[axis].end << maker->level) + apron};
        input[axis] = (struct span){
            min_int(max_int(spanned[axis].start, 0), mirrored_pixel(spanned[axis].end - 1, size)),
            min_int(spanned[axis].end, size)};
    }
    maker->reduced = box_of_spans(reduced[0], reduced[1]);
    maker->spanned = box_of_spans(spanned[0], spanned[1]);
    maker->input = box_of_spans(input[0], input[1]);
}

struct lean_maker *pel_lean_maker_create(struct carver *carver, const struct lean_task *task,
                                         pel_box *input) {
    static const enum reduction reductions[] = {REDUCE_COPY, REDUCE_HALVE, REDUCE_BOX, REDUCE_BOX};
    static const int32_t carried_rows[] = {
        [REDUCE_COPY] = 0, [REDUCE_SOFTEN] = 2, [REDUCE_HALVE] = 2, [REDUCE_BOX] = GROUPS};
    const int32_t level = task->filter.level[0];
    const float sigma = task->filter.sigma[0];
    assert(level >= 0);
    struct lean_maker made = {*task, reductions[level], level, .next = task->texels.y0};
    init_gauss(&made.gauss, sigma);
    bool faint = level == 0 && sigma > 0 && sigma <= WIDEST_SOFTENING;
    int32_t total = faint ? init_softening(made.weights, &made.gauss) : 0;
    if (total > 0) {
        made.reduction = REDUCE_SOFTEN;
        made.gauss.radius = 0;
    }
    total = total > 0 ? total : 32;
    made.widens = made.gauss.radius > (level > 0);
    plan_boxes(&made);
    *input = made.input;

    bool blurs = made.gauss.radius > 0;
    bool mirrors = made.spanned.x0 < 0 || made.spanned.x1 > task->size[0];
    int32_t width = box_width(made.reduced);
    int32_t carried = carried_rows[made.reduction] * width;
    /* An edge that falls inside a texel mirrors to two rows further in than the filter reaches. */
    int32_t slack = task->size[1] % (1 << level) != 0 ? 2 : 0;
    made.ring_height = blurs ? 2 * made.gauss.radius + 1 + slack : 0;
    struct lean_maker *maker = carve(carver, sizeof *maker);
    /* The tables also serve to bring the pixels back to sums that are within their tops. */
    bool toned = !same_bytes(&task->colors.tone, &NO_TONE, sizeof(struct tone)) || made.widens ||
                 total != 32 || (made.gauss.radius == 1 && task->colors.share < 0);
    made.tone = toned ? carve(carver, sizeof *made.tone) : NULL;
    made.mirrored = carve(carver, mirrors ? 2 * (size_t)box_width(made.spanned) : 0);
    made.carried = carve_words(carver, carried);
    made.line = carve_words(carver, width + 2 * made.gauss.radius);
    made.ring = carve_words(carver, made.ring_height * box_width(task->texels));
    if (maker) {
        *maker = made;
        memset(made.carried, 0, (size_t)carried * sizeof *made.carried);
    }
    if (maker && toned) {
        pel_lean_tone_init(made.tone, &task->colors.tone, made.widens ? 0 : total);
    }
    return maker;
}

/* Blurring and storing */

static void store_row(struct lean_maker *maker, uint32_t *row) {
    const struct lean_kernels *kernels = &maker->task.kernels->lean;
    pel_box texels = maker->task.texels;
    uint8_t *dst = row_at(maker->task.dst, maker->next - texels.y0);
    const int32_t width = box_width(texels);
    if (maker->tone) {
        kernels->tone(row, maker->widens, maker->tone, width);
    }
    if (maker->task.filter.lean == LEAN_565) {
        kernels->pack(dst, row, pel_lean_dither(texels.x0, maker->next), false, width);
    } else {
        int32_t share = maker->task.colors.share;
        kernels->shrink((uint32_t *)(void *)dst, row, share < 0 ? 32 : share, width);
    }
    maker->next++;
}

static uint32_t *ring_row(const struct lean_maker *maker, int32_t y) {
    return maker->ring + (ptrdiff_t)(y % maker->ring_height) * box_width(maker->task.texels);
}

/* Where the reduction leaves its row. The blur has room on either side to mirror it. */
static uint32_t *reduced_row(const struct lean_maker *maker) {
    return maker->line + maker->gauss.radius;
}

static void blur(const struct lean_maker *maker, uint32_t *dst, const uint8_t *const *taps) {
    const struct kernels *kernels = maker->task.kernels;
    const int32_t width = box_width(maker->task.texels);
    if (maker->widens) {
        kernels->convolve(dst, taps, &maker->gauss, 0, 0, width);
        return;
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): a blur has three taps or more. */
    kernels->lean.smooth(
        dst, (const uint32_t *)(const void *)taps[0], (const uint32_t *)(const void *)taps[1],
        (const uint32_t *)(const void *)taps[2], (maker->gauss.weights[1] + 4) / 8, width);
}

static void blur_across(const struct lean_maker *maker, int32_t y) {
    const int32_t radius = maker->gauss.radius;
    const int32_t first = maker->reduced.x0;
    pel_box texels = maker->task.texels;
    uint32_t *row = reduced_row(maker);
    if (maker->widens) {
        maker->task.kernels->lean.widen(row, row, box_width(maker->reduced));
    }
    for (int32_t x = texels.x0 - radius; x < 0; x++) {
        row[x - first] = row[near_image(maker, 0, x) - first];
    }
    for (int32_t x = maker->grid[0]; x < texels.x1 + radius; x++) {
        const struct image image = far_image(maker, 0, x);
        const uint32_t *from = row + (image.first - first);
        row[x - first] = image_of(maker, from[0], from[image.weight > 0], image.weight);
    }
    const uint8_t *taps[2 * GAUSS_MAX_RADIUS + 1];
    for (int32_t tap = 0; tap <= 2 * radius; tap++) {
        taps[tap] = (const uint8_t *)(row + (texels.x0 - first - radius + tap));
    }
    blur(maker, ring_row(maker, y), taps);
}

/* Makes row y of the ring, which lies past the bottom of the screen. */
static void mirror_row(const struct lean_maker *maker, int32_t y) {
    const struct image image = far_image(maker, 1, y);
    const uint32_t *first = ring_row(maker, image.first);
    const uint32_t *next = ring_row(maker, image.first + (image.weight > 0));
    uint32_t *row = ring_row(maker, y);
    for (int32_t x = 0; x < box_width(maker->task.texels); x++) {
        row[x] = image_of(maker, first[x], next[x], image.weight);
    }
}

/* Stores the row of the result, if any, for which row y of the ring is the last. */
static void blur_down(struct lean_maker *maker, int32_t y) {
    const int32_t radius = maker->gauss.radius;
    if (maker->next + radius > y) {
        return;
    }
    const uint8_t *taps[2 * GAUSS_MAX_RADIUS + 1];
    for (int32_t tap = 0; tap <= 2 * radius; tap++) {
        taps[tap] = (const uint8_t *)ring_row(maker, near_image(maker, 1, y - 2 * radius + tap));
    }
    blur(maker, maker->line, taps);
    store_row(maker, maker->line);
}

/* Takes row y of the reduction. */
static void take_reduced(struct lean_maker *maker, int32_t y) {
    if (maker->gauss.radius == 0) {
        store_row(maker, maker->line);
        return;
    }
    blur_across(maker, y);
    blur_down(maker, y);
    while (y + 1 >= maker->grid[1] && maker->next < maker->task.texels.y1) {
        mirror_row(maker, ++y);
        blur_down(maker, y);
    }
}

/* Reducing */

static uint32_t *group_of(const struct lean_maker *maker, int32_t y) {
    return maker->carried + (ptrdiff_t)(y >> GROUP_BITS) % GROUPS * box_width(maker->reduced);
}

/* The last box may go past the screen, so a row near that edge can count more than once. */
static void reduce_by_boxes(struct lean_maker *maker, const uint8_t *row, bool swap, int32_t y) {
    const struct lean_kernels *kernels = &maker->task.kernels->lean;
    const int32_t width = box_width(maker->reduced);
    const int32_t height = maker->task.size[1];
    const int32_t level = maker->level;
    if (y >= maker->spanned.y0) {
        kernels->box(group_of(maker, y), row, swap, level, width);
    }
    for (int32_t past = height; past < maker->spanned.y1; past++) {
        if (mirrored_pixel(past, height) == y) {
            kernels->box(group_of(maker, past), row, swap, level, width);
        }
    }
    if (y < maker->spanned.y0 || (((y + 1) & ((1 << level) - 1)) != 0 && y + 1 < height)) {
        return;
    }
    int32_t top = y >> level << level;
    uint32_t *upper = group_of(maker, top);
    uint32_t *lower = group_of(maker, top + (1 << level) - 1);
    uint32_t *sums = reduced_row(maker);
    for (int32_t i = 0; i < width; i++) {
        sums[i] = level == 2 ? 2 * upper[i] : spread_mean(upper[i], lower[i]);
        upper[i] = lower[i] = 0;
    }
    take_reduced(maker, y >> level);
}

/* These two need a row on either side, so `y` may lie past the screen. */
static void reduce_with_apron(struct lean_maker *maker, const uint8_t *row, bool swap, int32_t y) {
    const struct lean_kernels *kernels = &maker->task.kernels->lean;
    const int32_t width = box_width(maker->reduced);
    uint32_t *sums = reduced_row(maker);
    int32_t done = y - 1;
    if (maker->reduction == REDUCE_SOFTEN) {
        kernels->soften(sums, maker->carried, row, swap, maker->weights, width);
    } else if (y % 2 != 0) {
        kernels->halve_across(maker->carried + width, row, swap, width);
        return;
    } else {
        kernels->halve_across(sums, row, swap, width);
        kernels->halve_down(sums, maker->carried, maker->carried + width, sums, width);
        done = y / 2 - 1;
    }
    if (done >= maker->reduced.y0) {
        take_reduced(maker, done);
    }
}

static void copy_row(struct lean_maker *maker, const uint8_t *row, bool swap, int32_t y) {
    const int32_t width = box_width(maker->reduced);
    uint32_t *sums = memset(reduced_row(maker), 0, (size_t)width * sizeof *sums);
    maker->task.kernels->lean.box(sums, row, swap, 0, width);
    for (int32_t i = 0; i < width; i++) {
        sums[i] *= 32;
    }
    take_reduced(maker, y);
}

/* The row from the first column that is spanned on. */
static const uint8_t *spanned_row(const struct lean_maker *maker, const uint8_t *row) {
    const int32_t width = maker->task.size[0];
    const pel_box spanned = maker->spanned;
    const int32_t first = max_int(spanned.x0, 0);
    const uint8_t *inside = row + (ptrdiff_t)(first - maker->input.x0) * 2;
    if (spanned.x0 >= 0 && spanned.x1 <= width) {
        return inside;
    }
    uint8_t *copy = maker->mirrored;
    memcpy(copy, inside, 2);
    memcpy(copy + (ptrdiff_t)(first - spanned.x0) * 2, inside,
           (size_t)(maker->input.x1 - first) * 2);
    for (int32_t x = width; x < spanned.x1; x++) {
        memcpy(copy + (ptrdiff_t)(x - spanned.x0) * 2,
               row + (ptrdiff_t)(mirrored_pixel(x, width) - maker->input.x0) * 2, 2);
    }
    return copy;
}

void pel_lean_push(struct lean_maker *maker, const uint8_t *row, bool swap, int32_t y) {
    row = spanned_row(maker, row);
    if (maker->reduction == REDUCE_BOX) {
        reduce_by_boxes(maker, row, swap, y);
    } else if (maker->reduction == REDUCE_COPY) {
        copy_row(maker, row, swap, y);
    } else {
        /* The screen's first and last rows stand in for those past them. */
        int32_t end = y + 1 == maker->task.size[1] ? maker->spanned.y1 : y + 1;
        for (int32_t at = max_int(y == 0 ? -1 : y, maker->spanned.y0); at < end; at++) {
            reduce_with_apron(maker, row, swap, at);
        }
    }
}

/* It is dithered, so that the blur gives back what RGB565 cannot hold. */
void pel_lean_push_argb(struct lean_maker *maker, uint8_t *row, int32_t y) {
    enum {
        AT_ONCE = 16 * DITHER_SIZE
    };
    uint8_t thresholds[DITHER_SIZE * DITHER_SIZE] = {0};
    for (int32_t i = 0; i < DITHER_SIZE; i++) {
        thresholds[i] = DITHER_THRESHOLD(maker->input.x0 + i, y);
    }
    for (ptrdiff_t x = 0; x < box_width(maker->input); x += AT_ONCE) {
        uint32_t packed[AT_ONCE / 2];
        int32_t count = min_int(box_width(maker->input) - (int32_t)x, AT_ONCE);
        maker->task.kernels->store_565((struct rows){(uint8_t *)packed, 0},
                                       (struct rows){row + 4 * x, 0}, thresholds, false, count, 1);
        memcpy(row + 2 * x, packed, (size_t)count * 2);
    }
    pel_lean_push(maker, row, false, y);
}
