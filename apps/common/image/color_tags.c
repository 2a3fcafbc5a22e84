#include "color_tags.h"

#include <glib.h>
#include <math.h>

enum {
    CODE_UNSPECIFIED = 2,
    /* Every 8-bit level falls on a point of the table. */
    CURVE_POINTS = (255 * 16) + 1,
};

static const struct chromaticities srgb = {{0.3127, 0.3290, 1},
                                           {{0.64, 0.33, 1}, {0.30, 0.60, 1}, {0.15, 0.06, 1}}};

/* The x and y of white, red, green and blue, by H.273's ColourPrimaries. */
static const double primaries_by_code[][8] = {
    [1] = {0.3127, 0.3290, 0.640, 0.330, 0.300, 0.600, 0.150, 0.060}, /* BT.709 and sRGB */
    [CODE_UNSPECIFIED] = {0.3127, 0.3290, 0.640, 0.330, 0.300, 0.600, 0.150, 0.060},
    [4] = {0.3100, 0.3160, 0.670, 0.330, 0.210, 0.710, 0.140, 0.080},  /* BT.470 M */
    [5] = {0.3127, 0.3290, 0.640, 0.330, 0.290, 0.600, 0.150, 0.060},  /* BT.601, 625 lines */
    [6] = {0.3127, 0.3290, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070},  /* BT.601, 525 lines */
    [7] = {0.3127, 0.3290, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070},  /* SMPTE 240 */
    [8] = {0.3100, 0.3160, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049},  /* film */
    [9] = {0.3127, 0.3290, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046},  /* BT.2020 */
    [11] = {0.3140, 0.3510, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060}, /* DCI-P3 */
    [12] = {0.3127, 0.3290, 0.680, 0.320, 0.265, 0.690, 0.150, 0.060}, /* Display P3 */
    [22] = {0.3127, 0.3290, 0.630, 0.340, 0.295, 0.605, 0.155, 0.077}, /* EBU 3213 */
};

/* From a signal to linear light, both from 0 to 1. */
typedef double transfer_function(double signal);

static double from_srgb(double signal) {
    return signal <= 0.04045 ? signal / 12.92 : pow((signal + 0.055) / 1.055, 2.4);
}

static double from_bt709(double signal) {
    return signal < 0.081 ? signal / 4.5 : pow((signal + 0.099) / 1.099, 1 / 0.45);
}

static double from_gamma_22(double signal) {
    return pow(signal, 2.2);
}

static double from_gamma_28(double signal) {
    return pow(signal, 2.8);
}

static double from_linear(double signal) {
    return signal;
}

/* sRGB has no room above white, so HDR's highlights are squeezed into the top of its range. */
static double from_nits(double nits) {
    const double white_nits = 203;
    const double knee = 0.75;
    const double light = nits / white_nits;
    return light <= knee ? light : 1 - ((1 - knee) * (1 - knee) / (light + 1 - (2 * knee)));
}

static double from_pq(double signal) {
    const double root = pow(signal, 1 / 78.84375);
    const double ratio = fmax(root - 0.8359375, 0) / (18.8515625 - (18.6875 * root));
    return from_nits(10000 * pow(ratio, 1 / 0.1593017578125));
}

/* As a display of 1,000 nits shows it. */
static double from_hlg(double signal) {
    const double scene = signal <= 0.5
                             ? signal * signal / 3
                             : (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    return from_nits(1000 * pow(scene, 1.2));
}

/* By H.273's TransferCharacteristics. */
static transfer_function *const transfers_by_code[] = {
    [1] = from_bt709,    [CODE_UNSPECIFIED] = from_srgb,
    [4] = from_gamma_22, [5] = from_gamma_28,
    [6] = from_bt709,    [8] = from_linear,
    [13] = from_srgb,    [14] = from_bt709,
    [15] = from_bt709,   [16] = from_pq,
    [18] = from_hlg,
};

/* In a narrow range, black is level 16 of 255 and white is 235. */
static cmsToneCurve *tabulate(transfer_function *transfer, bool full_range) {
    float table[CURVE_POINTS];
    for (size_t i = 0; i < CURVE_POINTS; i++) {
        const double level = 255.0 * (double)i / (CURVE_POINTS - 1);
        const double signal = full_range ? level / 255 : (level - 16) / (235 - 16);
        table[i] = (float)transfer(CLAMP(signal, 0, 1));
    }
    return cmsBuildTabulatedToneCurveFloat(NULL, CURVE_POINTS, table);
}

/* Frees the curve, which may be NULL. */
static cmsHPROFILE create_profile(const struct chromaticities *space, cmsToneCurve *curve) {
    if (!curve) {
        return NULL;
    }
    cmsToneCurve *const curves[] = {curve, curve, curve};
    cmsHPROFILE profile = cmsCreateRGBProfile(&space->white, &space->primaries, curves);
    cmsFreeToneCurve(curve);
    return profile;
}

cmsHPROFILE profile_of_code_points(unsigned primaries, unsigned transfer, bool full_range) {
    if (primaries >= G_N_ELEMENTS(primaries_by_code) || primaries_by_code[primaries][0] == 0 ||
        transfer >= G_N_ELEMENTS(transfers_by_code) || !transfers_by_code[transfer]) {
        return NULL;
    }
    const double *xy = primaries_by_code[primaries];
    const struct chromaticities space = {{xy[0], xy[1], 1},
                                         {{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}}};
    return create_profile(&space, tabulate(transfers_by_code[transfer], full_range));
}

static bool is_near(cmsCIExyY a, cmsCIExyY b) {
    const double slack = 0.002;
    return fabs(a.x - b.x) < slack && fabs(a.y - b.y) < slack;
}

static bool is_srgb(const struct chromaticities *space) {
    return is_near(space->white, srgb.white) && is_near(space->primaries.Red, srgb.primaries.Red) &&
           is_near(space->primaries.Green, srgb.primaries.Green) &&
           is_near(space->primaries.Blue, srgb.primaries.Blue);
}

cmsHPROFILE profile_of_gamma(const struct chromaticities *chromaticities, double gamma) {
    const struct chromaticities *space = chromaticities ? chromaticities : &srgb;
    /* Programs that mean sRGB write a gamma of 1/2.2, or near it. */
    if (is_srgb(space) && (gamma == 0 || fabs((gamma * 2.2) - 1) < 0.05)) {
        return cmsCreate_sRGBProfile();
    }
    if (space->white.y <= 0) {
        return NULL;
    }
    return create_profile(space,
                          gamma == 0 ? tabulate(from_srgb, true) : cmsBuildGamma(NULL, 1 / gamma));
}
