#include "policy/tiers.h"

enum {
    LONGEST_BURST = 3
};

void pel_cadence_update(struct cadence *cadence, int64_t now) {
    int32_t before = is_recent(cadence->updated, now) ? cadence->burst : 0;
    cadence->burst = before < LONGEST_BURST ? before + 1 : LONGEST_BURST;
    cadence->updated = now;
}

int32_t pel_cadence_multiplier(const struct cadence *cadence, int64_t now) {
    return cadence->burst > 1 && is_recent(cadence->updated, now) ? cadence->burst : 1;
}

/* A tier is left at seven eighths of where it is entered. */
static bool reaches(double value, double entry, bool entered) {
    return value >= (entered ? entry * 7 / 8 : entry);
}

float pel_glass_fraction(struct cadence *cadence, bool sustained, uint64_t score) {
    const double entry = 1500000;
    cadence->tier = sustained && reaches((double)score, entry, cadence->tier > 0);
    return cadence->tier > 0 ? LOWEST_FRACTION : 0.5F;
}

float pel_blur_fraction(struct cadence *cadence, bool sustained, uint64_t score, float radius,
                        bool progressive) {
    static const struct {
        float fraction;
        double radius, score;
    } tiers[] = {{1, 0, 0}, {0.64F, 32, 300000}, {LOWEST_FRACTION, 60, 500000}};
    int32_t tier = progressive || !sustained ? 1 : 2;
    cadence->tier = sustained ? cadence->tier : 0;
    while (tier > 0 && !(reaches(radius, tiers[tier].radius, cadence->tier >= tier) &&
                         reaches((double)score, tiers[tier].score, cadence->tier >= tier))) {
        tier--;
    }
    cadence->tier = tier;
    return tiers[tier].fraction;
}
