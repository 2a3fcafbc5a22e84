/* Projective maps of the plane. */
#ifndef PEL_BASE_MATRIX_H
#define PEL_BASE_MATRIX_H

#include "base/box.h"

/* Row by row. It takes (x, y, 1) to (X, Y, W), which stands for (X / W, Y / W). A point whose W is
 * not above 0 lies behind the viewer. */
struct matrix {
    double at[9];
};

/* Scales, and then moves. */
static inline struct matrix matrix_placing(double scale_x, double scale_y, double x, double y) {
    return (struct matrix){{scale_x, 0, x, 0, scale_y, y, 0, 0, 1}};
}

static inline struct matrix matrix_moving(double x, double y) {
    return matrix_placing(1, 1, x, y);
}

static inline double matrix_row(const struct matrix *matrix, int row, double x, double y) {
    return matrix->at[3 * row] * x + matrix->at[3 * row + 1] * y + matrix->at[3 * row + 2];
}

/* `first`, and then `second`. */
struct matrix pel_matrix_chain(struct matrix first, struct matrix second);

/* Returns false if there is no inverse that floats could hold. */
bool pel_matrix_invert(const struct matrix *matrix, struct matrix *inverse);

/* Moves a point. Returns false, and leaves it, if it goes behind the viewer. */
bool pel_matrix_apply(const struct matrix *matrix, double *x, double *y);

/* A box that holds what becomes of one. It is BOX_ALL if part of that lies behind the viewer, and
 * empty if all of it does. */
pel_box pel_matrix_box(const struct matrix *matrix, pel_box box);

#endif
