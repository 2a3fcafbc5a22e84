#include "profile.h"

#include "picture.h"

#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 256,
    WIDE_PIXEL_BYTES = 2 * PICTURE_PIXEL_BYTES,
};

struct profile {
    cmsHTRANSFORM transform;
    enum samples samples;
};

/* A grey profile reads the first channel of four. 0 if the profile does not suit the samples. */
static cmsUInt32Number input_format(cmsHPROFILE source, enum samples samples, bool is_grey) {
    const cmsColorSpaceSignature space = cmsGetColorSpace(source);
    const bool wide = samples == SAMPLES_BGRA_16;
    if (samples == SAMPLES_CMYK) {
        return space == cmsSigCmykData ? TYPE_CMYK_8_REV : 0;
    }
    if (space == cmsSigGrayData && is_grey) {
        return (wide ? TYPE_GRAY_16_SE : TYPE_GRAY_8) | EXTRA_SH(3);
    }
    if (space == cmsSigRgbData) {
        return wide ? TYPE_BGRA_16_SE : TYPE_BGRA_8;
    }
    return 0;
}

static cmsHTRANSFORM create_transform(cmsHPROFILE source, enum samples samples, bool is_grey) {
    const cmsUInt32Number format = input_format(source, samples, is_grey);
    cmsHPROFILE srgb = format ? cmsCreate_sRGBProfile() : NULL;
    if (!srgb) {
        return NULL;
    }
    /* The table that would stand for a whole 16-bit transform is too coarse for linear shadows. */
    const cmsUInt32Number flags = samples == SAMPLES_BGRA_16 ? cmsFLAGS_NOOPTIMIZE : 0;
    cmsHTRANSFORM transform =
        cmsCreateTransform(source, format, srgb, TYPE_BGRA_8, INTENT_PERCEPTUAL, flags);
    cmsCloseProfile(srgb);
    return transform;
}

/* Whether no colour of a lattice moves by more than rounding. Most profiles are sRGB. */
static bool changes_nothing(const struct profile *profile, bool is_grey) {
    static const uint8_t levels[] = {0, 4, 12, 32, 64, 96, 128, 176, 216, 255};
    const size_t count = G_N_ELEMENTS(levels);
    const size_t depth = profile->samples == SAMPLES_BGRA_16 ? 2 : 1;
    for (size_t i = 0; i < (is_grey ? count : count * count * count); i++) {
        const uint8_t color[] = {levels[i % count], levels[(is_grey ? i : i / count) % count],
                                 levels[is_grey ? i : i / count / count]};
        uint8_t pixel[WIDE_PIXEL_BYTES] = {0};
        for (size_t at = 0; at < 3 * depth; at++) {
            pixel[at] = color[at / depth];
        }
        profile_convert(profile, pixel, 1);
        for (size_t channel = 0; channel < 3; channel++) {
            if (abs(pixel[channel] - color[channel]) > 1) {
                return false;
            }
        }
    }
    return true;
}

struct profile *profile_create(cmsHPROFILE source, enum samples samples, bool is_grey,
                               bool *unusable) {
    if (!source) {
        *unusable = true;
        return NULL;
    }
    const struct profile profile = {create_transform(source, samples, is_grey), samples};
    cmsCloseProfile(source);
    if (!profile.transform) {
        *unusable = true;
        return NULL;
    }
    if (samples != SAMPLES_CMYK && changes_nothing(&profile, is_grey)) {
        cmsDeleteTransform(profile.transform);
        return NULL;
    }
    return g_memdup2(&profile, sizeof profile);
}

static uint8_t alpha_at(const uint8_t *pixels, size_t index, enum samples samples) {
    if (samples == SAMPLES_CMYK) {
        return UINT8_MAX;
    }
    const uint8_t *alpha = pixels + (index * WIDE_PIXEL_BYTES) + 6;
    return (uint8_t)(((alpha[0] * 256U) + alpha[1] + 128) / 257);
}

void profile_convert(const struct profile *profile, uint8_t *pixels, uint32_t count) {
    if (profile->samples == SAMPLES_BGRA) {
        cmsDoTransform(profile->transform, pixels, pixels, count);
        return;
    }
    const size_t step = profile->samples == SAMPLES_CMYK ? PICTURE_PIXEL_BYTES : WIDE_PIXEL_BYTES;
    for (size_t first = 0; first < count; first += BATCH) {
        uint8_t batch[BATCH][PICTURE_PIXEL_BYTES];
        const size_t length = MIN(count - first, BATCH);
        cmsDoTransform(profile->transform, pixels + (first * step), batch, (cmsUInt32Number)length);
        for (size_t i = 0; i < length; i++) {
            batch[i][3] = alpha_at(pixels, first + i, profile->samples);
        }
        memcpy(pixels + (first * PICTURE_PIXEL_BYTES), batch, length * PICTURE_PIXEL_BYTES);
    }
}

void profile_destroy(struct profile *profile) {
    if (profile) {
        cmsDeleteTransform(profile->transform);
        g_free(profile);
    }
}
