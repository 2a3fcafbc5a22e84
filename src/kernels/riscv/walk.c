/* A walk takes all 32 vector registers, which compilers do not manage without spilling, so its two
 * loops are in assembly. In both, v0 and v8 hold 16-bit channels and swap their roles at each new
 * source row. An output row is lower + (lower - upper) * weight, rounded as the scalar kernel does.
 */
#include "kernels/riscv/walk.h"

#include "kernels/riscv/rvv.h"

enum {
    /* A walk goes down this many rows, whose cache lines the next walk still finds. */
    WALK_ROWS = 64
};

/* What an output row needs. The loops read the members at bytes 0, 8 and 16. */
struct step {
    const uint8_t *upper; /* NULL if it was the last step's lower row */
    const uint8_t *lower; /* NULL if both rows are the last step's */
    int64_t weight; /* the upper row's, in 1/32768 and negated; 0 to repeat the last output row */
};

struct walk {
    struct rows dst;
    const struct texture *src;
    const int32_t *xs;
    const struct step *first, *end;
    size_t count;
};

/* clang-format off */

#define AS_PIXELS "vsetvli zero, %[count], e32, m4, ta, ma\n"
#define AS_BYTES "vsetvli zero, %[bytes], e8, m4, ta, ma\n"
#define AS_LEVELS "vsetvli zero, %[bytes], e16, m8, ta, ma\n"

/* Zicbop's prefetch.r and prefetch.w, for the walk after next. Cores without it ignore them. */
#define PREFETCH_SOURCE "ori zero, %[row], 128 + 1\n"
#define PREFETCH_TARGET "ori zero, %[to], 128 + 3\n"

/* Leaves the left texels' offsets in v24, and the right ones' weights in v28. */
#define SET_UP \
    "csrwi vxrm, 0\n" \
    AS_PIXELS \
    "vle32.v v28, (%[xs])\n" \
    "vsrl.vi v24, v28, 7\n" \
    "vminu.vx v24, v24, %[last_left]\n" \
    "vnmsac.vx v28, %[one], v24\n" \
    "vsll.vi v24, v24, 2\n" \
    "vmul.vx v28, v28, %[each_byte]\n"

#define LEFT_WEIGHTS AS_BYTES "vrsub.vx v20, v28, %[one]\n"

/* The second half of each group of channels, which a widening multiply may read as it writes. */
#define HALF_OF_v0 "v4"
#define HALF_OF_v8 "v12"

/* Stretches the source row at `row`, through v16. It starts as pixels and ends as bytes. */
#define STRETCH(sum) \
    PREFETCH_SOURCE \
    "vluxei32.v " HALF_OF_##sum ", (%[row]), v24\n" \
    "addi %[row], %[row], 4\n" \
    "vluxei32.v v16, (%[row]), v24\n" \
    AS_BYTES \
    "vwmulu.vv " #sum ", " HALF_OF_##sum ", v20\n" \
    "vwmaccu.vv " #sum ", v16, v28\n"

/* Stretches the step's rows, and leaves their difference in place of the upper. */
#define STRETCH_BOTH(upper, lower) \
    "ld %[row], 0(%[step])\n" \
    "beqz %[row], 9f\n" \
    STRETCH(upper) \
    AS_PIXELS \
    "9: ld %[row], 8(%[step])\n" \
    STRETCH(lower) \
    AS_LEVELS \
    "vsub.vv " #upper ", " #lower ", " #upper "\n"

/* Blends by the weight in `row`, through `work`, into v16. It starts as levels and ends as bytes. */
#define BLEND(work, rise, lower) \
    "vsmul.vx " #work ", " #rise ", %[row]\n" \
    "vadd.vv " #work ", " #work ", " #lower "\n" \
    AS_BYTES \
    "vnclipu.wi v16, " #work ", 7\n"

#define NEXT_STEP \
    PREFETCH_TARGET \
    "add %[to], %[to], %[stride]\n" \
    "addi %[step], %[step], 24\n"

#define FRESH_STEP(upper, lower) \
    STRETCH_BOTH(upper, lower) \
    "ld %[row], 16(%[step])\n" \
    BLEND(upper, upper, lower) \
    AS_PIXELS \
    "vor.vx v16, v16, %[alpha]\n" \
    "vse32.v v16, (%[to])\n" \
    NEXT_STEP

/* Stretches two rows, and draws steps from them until one needs others. */
#define SHARED_STEPS(upper, lower) \
    LEFT_WEIGHTS \
    AS_PIXELS \
    STRETCH_BOTH(upper, lower) \
    "4: ld %[row], 16(%[step])\n" \
    "beqz %[row], 5f\n" \
    AS_LEVELS \
    BLEND(v16, upper, lower) \
    "beqz %[alpha], 5f\n" \
    AS_PIXELS \
    "vor.vx v16, v16, %[alpha]\n" \
    AS_BYTES \
    "5: vse8.v v16, (%[to])\n" \
    NEXT_STEP \
    "beq %[step], %[end], 2f\n" \
    "ld %[row], 8(%[step])\n" \
    "beqz %[row], 4b\n"

/* NOLINTBEGIN(bugprone-macro-parentheses): an asm statement takes no parentheses around its text. */
#define RUN_WALK(walk, code) \
    do { \
        const uint8_t *row = NULL; \
        __asm__ volatile(code \
            : [row] "=&r"(row), [step] "+&r"((walk).first), [to] "+&r"((walk).dst.data) \
            : [end] "r"((walk).end), [stride] "r"((walk).dst.stride), [xs] "r"((walk).xs), \
              [count] "r"((walk).count), [bytes] "r"((walk).count * 4), \
              [alpha] "r"((int32_t)(walk).src->alpha), [last_left] "r"((walk).src->width - 2), \
              [one] "r"(POSITION_ONE), [each_byte] "r"(0x01010101) \
            : "memory", "vl", "vtype", "vxrm", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", \
              "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15", "v16", "v17", "v18", "v19", \
              "v20", "v21", "v22", "v23", "v24", "v25", "v26", "v27", "v28", "v29", "v30", "v31"); \
    } while (0)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Every step has a lower row and a weight, and the target is aligned. */
INLINE void walk_fresh_rows(struct walk walk) {
    RUN_WALK(walk,
             SET_UP
             LEFT_WEIGHTS
             AS_PIXELS
             "1:\n"
             FRESH_STEP(v0, v8)
             "beq %[step], %[end], 2f\n"
             FRESH_STEP(v8, v0)
             "bne %[step], %[end], 1b\n"
             "2:");
}

/* Keeping the difference takes the registers of the left weights, which are then made again. */
INLINE void walk_shared_rows(struct walk walk) {
    RUN_WALK(walk,
             SET_UP
             "1:\n"
             SHARED_STEPS(v0, v8)
             SHARED_STEPS(v8, v0)
             "j 1b\n"
             "2:");
}

/* clang-format on */

static void plan_steps(struct step *steps, const struct texture *src, const int32_t *ys,
                       bool shares, int count) {
    int32_t held = -1;
    for (int i = 0; i < count; i++) {
        int32_t top = ys[i] >> POSITION_BITS;
        int64_t weight = ((ys[i] & (POSITION_ONE - 1)) << (15 - POSITION_BITS)) + INT16_MIN;
        if (shares && i > 0 && (ys[i] ^ ys[i - 1]) < POSITION_ONE) {
            steps[i] = (struct step){NULL, NULL, ys[i] == ys[i - 1] ? 0 : weight};
            continue;
        }
        int32_t bottom = min_int(top + 1, src->height - 1);
        steps[i] = (struct step){top == held ? NULL : src->data + top * src->stride,
                                 src->data + bottom * src->stride, weight};
        held = bottom;
    }
}

void pel_rvv_resample_in_walks(struct rows dst, const struct texture *src, const int32_t *xs,
                               const int32_t *ys, int width, int height) {
    struct step steps[WALK_ROWS];
    const struct texture own = *src;
    const int most = (int)__riscv_vsetvlmax_e32m4();
    /* Cards need a new source row for nearly every output row. */
    bool shares = ys[height - 1] - ys[0] < (height - 1) * (POSITION_ONE * 7 / 8) ||
                  !words_aligned(dst.data, dst.stride);
    /* The batches are of one height, so that none is too short to repay its setting up. */
    int batch = (height - 1) / ((height - 1) / WALK_ROWS + 1) + 1;
    for (int y = 0; y < height; y += batch) {
        int rows = min_int(height - y, batch);
        plan_steps(steps, &own, ys + y, shares, rows);
        for (int x = 0; x < width; x += most) {
            const struct walk walk = {rows_from(dst, x, y),
                                      &own,
                                      xs + x,
                                      steps,
                                      steps + rows,
                                      (size_t)min_int(width - x, most)};
            if (shares) {
                walk_shared_rows(walk);
            } else {
                walk_fresh_rows(walk);
            }
        }
    }
}
