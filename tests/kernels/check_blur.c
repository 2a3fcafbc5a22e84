/* The kernels that halve and blur. */
#include "trial.h"

enum {
    /* The greatest values in the split rows that reduce_down and split make. */
    REDUCED_MAX = 255 * 8,
    SPLIT_MAX = 255 * 64,
    TIMED_RADIUS = 6
};

static uint32_t *take_halves(struct trial *trial, int count, int32_t greatest) {
    uint32_t *halves = take_words(trial, count + SPLIT_SLACK);
    int32_t least = sometimes(trial, 4) ? greatest : 0;
    for (int i = 0; i < count; i++) {
        halves[i] = (uint32_t)random_int(trial, least, greatest);
        halves[i] |= (uint32_t)random_int(trial, least, greatest) << 16;
    }
    return halves;
}

static struct split_row take_split(struct trial *trial, int count, int32_t greatest) {
    struct split_row row;
    row.even = take_halves(trial, count, greatest);
    row.odd = take_halves(trial, count, greatest);
    return row;
}

/* A kernel may leave anything there. */
static void clear_slack(struct split_row row, int count) {
    memset(row.even + count, 0, SPLIT_SLACK * sizeof *row.even);
    memset(row.odd + count, 0, SPLIT_SLACK * sizeof *row.odd);
}

static struct gauss random_gauss(struct trial *trial) {
    struct gauss gauss = {0};
    gauss.radius = trial->timed ? TIMED_RADIUS : random_int(trial, 0, GAUSS_MAX_RADIUS);
    int32_t rest = INT16_MAX;
    for (int tap = gauss.radius; tap > 0; tap--) {
        gauss.weights[tap] = (int16_t)random_int(trial, 0, rest / (2 * tap + 1));
        rest -= 2 * gauss.weights[tap];
    }
    gauss.weights[0] = (int16_t)rest;
    return gauss;
}

static void check_reduce_down(struct trial *trial) {
    struct split_row dst = take_split(trial, trial->width, 0);
    const uint8_t *rows[4];
    for (int i = 0; i < 4; i++) {
        rows[i] = take_bytes(trial, (size_t)trial->width * 4, 1);
    }
    CALL(trial, reduce_down, dst, rows, trial->width);
    clear_slack(dst, trial->width);
}

static void check_reduce_across(struct trial *trial) {
    uint32_t *dst = take_words(trial, trial->width);
    struct split_row src = take_split(trial, 2 * trial->width + 2, REDUCED_MAX);
    uint32_t alpha = random_alpha(trial);
    CALL(trial, reduce_across, dst, src, alpha, trial->width);
}

static void check_halve(struct trial *trial) {
    uint32_t *dst = take_words(trial, trial->width);
    int before = sometimes(trial, 2) ? -1 : 0;
    int after = 2 * trial->width - sometimes(trial, 2);
    const uint8_t *rows[4];
    for (int i = 0; i < 4; i++) {
        const uint8_t *first = take_bytes(trial, (size_t)(after + 1 - before) * 4, 1);
        rows[i] = first - before * 4;
    }
    uint32_t alpha = random_alpha(trial);
    CALL(trial, halve, dst, rows, before, after, alpha, trial->width);
}

static void check_split(struct trial *trial) {
    struct split_row dst = take_split(trial, trial->width, 0);
    const void *src = take_bytes(trial, (size_t)trial->width * 4, 1);
    uint32_t alpha = random_alpha(trial);
    ptrdiff_t stride = random_int(trial, -8192, 8192);
    CALL(trial, split, dst, src, stride, alpha, trial->width);
    clear_slack(dst, trial->width);
}

static void check_gauss_across(struct trial *trial) {
    struct gauss gauss = random_gauss(trial);
    struct split_row dst = take_split(trial, trial->width, 0);
    struct split_row src = take_split(trial, trial->width + 2 * gauss.radius, SPLIT_MAX);
    CALL(trial, gauss_across, dst, src, &gauss, trial->width);
    clear_slack(dst, trial->width);
}

static void check_gauss_down(struct trial *trial) {
    struct gauss gauss = random_gauss(trial);
    int height = min_int(trial->height, TRIAL_GAUSS_HEIGHT);
    struct rows dst = take_rows(trial, trial->width * 4, height);
    struct split_row rows[2 * GAUSS_MAX_RADIUS + TRIAL_GAUSS_HEIGHT];
    for (int i = 0; i < 2 * gauss.radius + height; i++) {
        rows[i] = take_split(trial, trial->width, SPLIT_MAX);
    }
    CALL(trial, gauss_down, dst, rows, &gauss, trial->width, height);
}

const struct check blur_checks[] = {
    {"reduce_down", check_reduce_down, 1080, 1},
    {"reduce_across", check_reduce_across, 540, 1},
    {"halve", check_halve, 540, 1},
    {"split", check_split, 270, 1},
    {"gauss_across", check_gauss_across, 270, 1},
    {"gauss_down", check_gauss_down, 270, TRIAL_GAUSS_HEIGHT},
    {0},
};
