#include "widgets/figures.h"

#include <math.h>

pel_status pel_figures_settle(void *options, const struct figure *figures, size_t count) {
    for (const struct figure *figure = figures; figure < figures + count; figure++) {
        float *value = (float *)((char *)options + figure->offset);
        if (!isfinite(*value)) {
            return PEL_ERROR_NUMBER;
        }
        if (*value == 0) {
            *value = figure->usual;
        } else if (*value < 0 && figure->least == 0) {
            *value = 0;
        }
        if (*value < figure->least || *value > figure->greatest) {
            return PEL_ERROR_NUMBER;
        }
    }
    return PEL_OK;
}
