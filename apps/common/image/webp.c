#include "codecs.h"
#include "encode.h"

#include <limits.h>
#include <math.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum {
    QUALITY = 88,
    FASTEST_METHOD = 0
};

struct movie {
    WebPAnimEncoder *encoder;
    WebPConfig config;
    struct picture frame;
    double time_ms;
};

struct movie *movie_create(int32_t width, int32_t height, struct problem *problem) {
    if (width > WEBP_MAX_DIMENSION || height > WEBP_MAX_DIMENSION) {
        problem_set(problem, "a WebP is limited to %d pixels a side", WEBP_MAX_DIMENSION);
        return NULL;
    }
    struct movie *movie = g_new0(struct movie, 1);
    WebPAnimEncoderOptions options;
    if (WebPAnimEncoderOptionsInit(&options) && WebPConfigInit(&movie->config)) {
        options.anim_params.bgcolor = 0;
        movie->config.quality = QUALITY;
        movie->config.method = FASTEST_METHOD;
        movie->encoder = WebPAnimEncoderNew(width, height, &options);
    }
    if (!movie->encoder) {
        problem_set(problem, "cannot start the WebP encoder");
    } else if (picture_init(&movie->frame, (uint32_t)width, (uint32_t)height, problem)) {
        return movie;
    }
    movie_destroy(movie);
    return NULL;
}

static bool encoded(const struct movie *movie, bool done, struct problem *problem) {
    return done || FAIL(problem, "cannot encode WebP: %s", WebPAnimEncoderGetError(movie->encoder));
}

bool movie_add(struct movie *movie, const pel_pixels *pixels, double duration_ms,
               struct problem *problem) {
    const int start_ms = (int)lround(movie->time_ms);
    /* The format counts whole milliseconds, and a frame of none would be skipped. */
    movie->time_ms += fmax(duration_ms, 1);
    if (movie->time_ms > INT_MAX) {
        return FAIL(problem, "a WebP is limited to %d ms", INT_MAX);
    }
    for (int32_t y = 0; y < pixels->height; y++) {
        pixels_unpack_row(pixels, y, picture_row(&movie->frame, y));
    }
    WebPPicture picture;
    if (!WebPPictureInit(&picture)) {
        return FAIL(problem, "libwebp is not the version that this program was built for");
    }
    picture.use_argb = true;
    picture.width = pixels->width;
    picture.height = pixels->height;
    const bool done =
        WebPPictureImportBGRA(&picture, movie->frame.bytes, pixels->width * PICTURE_PIXEL_BYTES) &&
        WebPAnimEncoderAdd(movie->encoder, &picture, start_ms, &movie->config);
    WebPPictureFree(&picture);
    return encoded(movie, done, problem);
}

bool movie_write(struct movie *movie, struct output *output, struct problem *problem) {
    WebPData data = {0};
    const bool assembled =
        WebPAnimEncoderAdd(movie->encoder, NULL, (int)lround(movie->time_ms), NULL) &&
        WebPAnimEncoderAssemble(movie->encoder, &data);
    const bool done =
        encoded(movie, assembled, problem) && output_write(output, data.bytes, data.size, problem);
    WebPDataClear(&data);
    return done;
}

void movie_destroy(struct movie *movie) {
    if (movie) {
        WebPAnimEncoderDelete(movie->encoder);
        picture_finish(&movie->frame);
        g_free(movie);
    }
}
