#include "base/matrix.h"

#include <math.h>

struct matrix pel_matrix_chain(struct matrix first, struct matrix second) {
    struct matrix both = {{0}};
    for (int i = 0; i < 9; i++) {
        for (int k = 0; k < 3; k++) {
            both.at[i] += second.at[i / 3 * 3 + k] * first.at[3 * k + i % 3];
        }
    }
    return both;
}

bool pel_matrix_invert(const struct matrix *matrix, struct matrix *inverse) {
    const double *at = matrix->at;
    for (int i = 0; i < 9; i++) {
        const int rows[2] = {3 * ((i + 1) % 3), 3 * ((i + 2) % 3)};
        const int columns[2] = {(i / 3 + 1) % 3, (i / 3 + 2) % 3};
        inverse->at[i] = at[rows[0] + columns[0]] * at[rows[1] + columns[1]] -
                         at[rows[0] + columns[1]] * at[rows[1] + columns[0]];
    }
    double determinant = at[0] * inverse->at[0] + at[1] * inverse->at[3] + at[2] * inverse->at[6];
    const double greatest = 1e15;
    bool holds = determinant != 0;
    for (int i = 0; i < 9 && holds; i++) {
        inverse->at[i] /= determinant;
        holds = fabs(inverse->at[i]) < greatest && fabs(at[i]) < greatest;
    }
    return holds;
}

bool pel_matrix_apply(const struct matrix *matrix, double *x, double *y) {
    double w = matrix_row(matrix, 2, *x, *y);
    if (!(w > 0)) {
        return false;
    }
    double moved_x = matrix_row(matrix, 0, *x, *y) / w;
    *y = matrix_row(matrix, 1, *x, *y) / w;
    *x = moved_x;
    return true;
}

pel_box pel_matrix_box(const struct matrix *matrix, pel_box box) {
    const double limit = BOX_ALL.x1 - 1;
    pel_box moved = BOX_NONE;
    int behind = 0;
    for (int corner = 0; corner < 4 && !box_empty(box); corner++) {
        double x = corner & 1 ? box.x1 : box.x0;
        double y = corner & 2 ? box.y1 : box.y0;
        if (!pel_matrix_apply(matrix, &x, &y)) {
            behind++;
            continue;
        }
        int32_t column = floor_int(clamp_double(x, -limit, limit));
        int32_t row = floor_int(clamp_double(y, -limit, limit));
        moved = box_union(moved, (pel_box){column, row, column + 1, row + 1});
    }
    return behind % 4 == 0 ? moved : BOX_ALL;
}
