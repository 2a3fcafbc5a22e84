/* Each frame is stored as the rectangle that changed, laid over the frame before. libwebp's own
 * animation encoder would punch lossy holes in those rectangles, whose outlines show. */
#include "encode.h"
#include "unpack.h"

#include <math.h>
#include <string.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum {
    QUALITY = 82,
    FASTEST_METHOD = 0,
    MOST_ENCODERS = 8,
    LONGEST_FRAME_MS = (1 << 24) - 1,
    /* Rectangles keep to the codec's grid of blocks, so that what stays still is coded alike. */
    BLOCK = 16,
};

struct patch {
    pel_box box;
    int duration_ms;
    WebPPicture picture;
    WebPMemoryWriter encoded;
    GThread *encoder;
    bool done;
};

struct movie {
    WebPMux *mux;
    struct picture shown, next;
    GQueue patches; /* being encoded, oldest first */
    double time_ms;
};

struct movie *movie_create(int32_t width, int32_t height, struct problem *problem) {
    if (!webp_check_size(width, height, problem)) {
        return NULL;
    }
    const WebPMuxAnimParams endless_and_clear = {0};
    struct movie *movie = g_new0(struct movie, 1);
    movie->mux = WebPMuxNew();
    if (WebPMuxSetAnimationParams(movie->mux, &endless_and_clear) != WEBP_MUX_OK) {
        problem_set(problem, "cannot start the WebP encoder");
    } else if (picture_init(&movie->shown, (uint32_t)width, (uint32_t)height, problem) &&
               picture_init(&movie->next, (uint32_t)width, (uint32_t)height, problem)) {
        return movie;
    }
    movie_destroy(movie);
    return NULL;
}

static void *encode_patch(void *data) {
    struct patch *patch = data;
    WebPConfig config;
    if (WebPConfigInit(&config)) {
        config.quality = QUALITY;
        config.method = FASTEST_METHOD;
        patch->done = WebPEncode(&config, &patch->picture);
    }
    return NULL;
}

static void start_patch(struct movie *movie, pel_box box, int duration_ms) {
    struct patch *patch = g_new0(struct patch, 1);
    g_queue_push_tail(&movie->patches, patch);
    patch->box = box;
    patch->duration_ms = duration_ms;
    WebPMemoryWriterInit(&patch->encoded);
    WebPPicture *picture = &patch->picture;
    if (!WebPPictureInit(picture)) {
        return;
    }
    picture->use_argb = true;
    picture->width = box.x1 - box.x0;
    picture->height = box.y1 - box.y0;
    picture->writer = WebPMemoryWrite;
    picture->custom_ptr = &patch->encoded;
    const uint8_t *corner = picture_row(&movie->next, box.y0) + box.x0 * PICTURE_PIXEL_BYTES;
    if (WebPPictureImportBGRA(picture, corner, movie->next.width * PICTURE_PIXEL_BYTES)) {
        patch->encoder = g_thread_try_new("webp", encode_patch, patch, NULL);
        if (!patch->encoder) {
            encode_patch(patch);
        }
    }
}

static bool store_oldest_patch(struct movie *movie) {
    struct patch *patch = g_queue_pop_head(&movie->patches);
    if (patch->encoder) {
        g_thread_join(patch->encoder);
    }
    const WebPMuxFrameInfo frame = {
        .bitstream = {patch->encoded.mem, patch->encoded.size},
        .x_offset = patch->box.x0,
        .y_offset = patch->box.y0,
        .duration = patch->duration_ms,
        .id = WEBP_CHUNK_ANMF,
        .dispose_method = WEBP_MUX_DISPOSE_NONE,
        .blend_method = WEBP_MUX_NO_BLEND,
    };
    const bool done = patch->done && WebPMuxPushFrame(movie->mux, &frame, true) == WEBP_MUX_OK;
    WebPMemoryWriterClear(&patch->encoded);
    WebPPictureFree(&patch->picture);
    g_free(patch);
    return done;
}

static bool store_patches(struct movie *movie, size_t left_running, struct problem *problem) {
    bool done = true;
    while (movie->patches.length > left_running) {
        done = store_oldest_patch(movie) && done;
    }
    return done || FAIL(problem, WEBP_FAILURE);
}

/* Empty if nothing changed. */
static pel_box changed_blocks(const struct picture *before, const struct picture *after) {
    pel_box box = {after->width, after->height, 0, 0};
    for (int32_t y = 0; y < after->height; y++) {
        const uint8_t *old_row = picture_row(before, y);
        const uint8_t *new_row = picture_row(after, y);
        for (int32_t x = 0; x < after->width; x += BLOCK) {
            const int32_t end = MIN(x + BLOCK, after->width);
            const size_t at = (size_t)x * PICTURE_PIXEL_BYTES;
            if (memcmp(old_row + at, new_row + at, (size_t)(end - x) * PICTURE_PIXEL_BYTES) != 0) {
                const int32_t top = y - y % BLOCK;
                box = (pel_box){MIN(box.x0, x), MIN(box.y0, top), MAX(box.x1, end),
                                MIN(top + BLOCK, after->height)};
            }
        }
    }
    return box;
}

bool movie_add(struct movie *movie, const pel_pixels *pixels, double duration_ms,
               struct problem *problem) {
    if (duration_ms >= LONGEST_FRAME_MS) {
        return FAIL(problem, "a frame of a WebP must last less than %d ms", LONGEST_FRAME_MS);
    }
    /* The format counts whole milliseconds, and a frame of none would be skipped. */
    const double start_ms = round(movie->time_ms);
    movie->time_ms += fmax(duration_ms, 1);
    const int whole_ms = (int)(round(movie->time_ms) - start_ms);
    for (int32_t y = 0; y < pixels->height; y++) {
        pixels_unpack_row(pixels, y, picture_row(&movie->next, y));
    }
    const pel_box whole = {0, 0, pixels->width, pixels->height};
    struct patch *latest = g_queue_peek_tail(&movie->patches);
    const pel_box changed = latest ? changed_blocks(&movie->shown, &movie->next) : whole;
    if (latest && changed.x1 == 0 && latest->duration_ms + whole_ms <= LONGEST_FRAME_MS) {
        latest->duration_ms += whole_ms;
        return true;
    }
    start_patch(movie, changed.x1 == 0 ? whole : changed, whole_ms);
    const struct picture spare = movie->shown;
    movie->shown = movie->next;
    movie->next = spare;
    return store_patches(movie, MIN(g_get_num_processors(), MOST_ENCODERS), problem);
}

bool movie_write(struct movie *movie, struct output *output, struct problem *problem) {
    WebPData data = {0};
    const bool done = store_patches(movie, 0, problem) &&
                      (WebPMuxAssemble(movie->mux, &data) == WEBP_MUX_OK ||
                       FAIL(problem, "the WebP is too large for memory, or for its format")) &&
                      output_write(output, data.bytes, data.size, problem);
    WebPDataClear(&data);
    return done;
}

void movie_destroy(struct movie *movie) {
    if (movie) {
        while (movie->patches.length > 0) {
            store_oldest_patch(movie);
        }
        WebPMuxDelete(movie->mux);
        picture_finish(&movie->shown);
        picture_finish(&movie->next);
        g_free(movie);
    }
}
