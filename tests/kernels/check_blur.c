/* The kernels that halve and blur. */
#include "trial.h"

enum {
    TIMED_RADIUS = 4
};

static struct gauss random_gauss(struct trial *trial) {
    struct gauss gauss = {0};
    gauss.radius = trial->timed ? TIMED_RADIUS : random_int(trial, 0, GAUSS_MAX_RADIUS);
    int32_t rest = GAUSS_ONE;
    for (int tap = gauss.radius; tap > 0; tap--) {
        gauss.weights[tap] =
            (uint16_t)random_int(trial, 0, min_int(rest / (tap + 1), GAUSS_MAX_SIDE));
        rest -= 2 * gauss.weights[tap];
    }
    gauss.weights[0] = (uint16_t)rest;
    return gauss;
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

static void check_convolve(struct trial *trial) {
    struct gauss gauss = random_gauss(trial);
    uint32_t *dst = take_words(trial, trial->width);
    size_t size = (size_t)trial->width * 4;
    /* Sums are greatest over white. */
    bool white = sometimes(trial, 4);
    const uint8_t *rows[2 * GAUSS_MAX_RADIUS + 1];
    /* A blur across reads one row from each of its first pixels. */
    bool across = sometimes(trial, 3);
    size += across ? (size_t)gauss.radius * 8 : 0;
    size_t alignment = sometimes(trial, 4) ? 1 : 4;
    for (int i = 0; i <= 2 * gauss.radius; i++) {
        if (across && i > 0) {
            rows[i] = rows[i - 1] + 4;
            continue;
        }
        uint8_t *row = take_bytes(trial, size, alignment);
        rows[i] = white ? memset(row, 0xff, size) : row;
    }
    uint32_t alpha = random_alpha(trial);
    uintptr_t ahead = trial->timed ? (uintptr_t)dst : random_word(trial);
    CALL(trial, convolve, dst, rows, &gauss, alpha, ahead, trial->width);
}

const struct check blur_checks[] = {
    {"halve", check_halve, 540, 1},
    {"convolve", check_convolve, 540, 1},
    {0},
};
