#include "base/number.h"

#include <math.h>

double pel_exp(double x) {
    enum {
        SQUARINGS = 10,
        TERMS = 12
    };
    if (x < -700) {
        return 0;
    }
    double small = x / (1 << SQUARINGS);
    double value = 1;
    for (int term = TERMS; term > 0; term--) {
        value = 1 + value * small / term;
    }
    for (int i = 0; i < SQUARINGS; i++) {
        value *= value;
    }
    return value;
}

void pel_sin_cos(double degrees, double *sine, double *cosine) {
    enum {
        TERMS = 8
    };
    const double radians_per_degree = 0.017453292519943295;
    double turn = fmod(degrees, 360);
    int32_t quarters = round_int(turn / 90);
    double x = (turn - 90.0 * quarters) * radians_per_degree;
    double s = 1;
    double c = 1;
    for (int term = TERMS; term > 0; term--) {
        s = 1 - s * x * x / (2 * term * (2 * term + 1));
        c = 1 - c * x * x / (2 * term * (2 * term - 1));
    }
    s *= x;
    const double cycle[4] = {s, c, -s, -c};
    *sine = cycle[(quarters + 4) % 4];
    *cosine = cycle[(quarters + 5) % 4];
}
