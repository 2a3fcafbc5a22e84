/* HEIC and AVIF, which are two codecs in one container. */
#include "color_tags.h"
#include "decode.h"
#include "unpack.h"

#include <libheif/heif.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MEBIBYTES = 1024,
    MOST_BYTES = MOST_MEBIBYTES << 20,
};

static bool report(struct heif_error error, struct problem *problem) {
    switch (error.code) {
    case heif_error_Ok:
        return true;
    case heif_error_Unsupported_feature:
        return FAIL(problem, "libheif cannot decode this file: %s", error.message);
    default:
        return FAIL(problem, "bad HEIC or AVIF: %s", error.message);
    }
}

/* libheif applies the container's own turns, so the orientation in this data counts for nothing. */
static GBytes *find_exif(const struct heif_image_handle *handle) {
    heif_item_id id = 0;
    if (heif_image_handle_get_list_of_metadata_block_IDs(handle, "Exif", &id, 1) == 0) {
        return NULL;
    }
    /* The block starts with the count of bytes that lie between that count and the data. */
    uint32_t gap = 0;
    const size_t size = heif_image_handle_get_metadata_size(handle, id);
    uint8_t *block = g_malloc(size);
    const bool found = size > sizeof gap && !heif_image_handle_get_metadata(handle, id, block).code;
    if (found) {
        memcpy(&gap, block, sizeof gap);
    }
    const uint64_t start = (uint64_t)GUINT32_FROM_BE(gap) + sizeof gap;
    GBytes *exif = found && start < size ? g_bytes_new(block + start, size - start) : NULL;
    g_free(block);
    return exif;
}

static void convert_colors(struct decoding *decoding, const struct heif_image_handle *handle) {
    const size_t size = heif_image_handle_get_raw_color_profile_size(handle);
    struct heif_color_profile_nclx *codes = NULL;
    if (size > 0) {
        uint8_t *icc = g_malloc0(size);
        heif_image_handle_get_raw_color_profile(handle, icc);
        decoding_convert(decoding, cmsOpenProfileFromMem(icc, (cmsUInt32Number)size));
        g_free(icc);
    } else if (!heif_image_handle_get_nclx_color_profile(handle, &codes).code) {
        /* libheif has already widened a narrow range. */
        decoding_convert(decoding, profile_of_code_points(codes->color_primaries,
                                                          codes->transfer_characteristics, true));
        heif_nclx_color_profile_free(codes);
    }
}

static bool copy_pixels(struct decoding *decoding, const struct heif_image *image,
                        bool premultiplied) {
    struct picture *picture = decoding->picture;
    const int width = heif_image_get_width(image, heif_channel_interleaved);
    const int height = heif_image_get_height(image, heif_channel_interleaved);
    int stride = 0;
    const uint8_t *rows = heif_image_get_plane_readonly(image, heif_channel_interleaved, &stride);
    if (!rows || width != picture->width || height != picture->height ||
        heif_image_get_bits_per_pixel(image, heif_channel_interleaved) != 8 * PICTURE_PIXEL_BYTES) {
        return FAIL(decoding->problem, "bad HEIC or AVIF: its pixels are not as its header says");
    }
    const pel_pixels copy = picture_pixels(picture);
    for (int32_t y = 0; y < height; y++) {
        const uint8_t *from = rows + ((ptrdiff_t)y * stride);
        uint8_t *to = picture_row(picture, y);
        for (int32_t x = 0; x < width * PICTURE_PIXEL_BYTES; x += PICTURE_PIXEL_BYTES) {
            const uint8_t pixel[] = {from[x + 2], from[x + 1], from[x], from[x + 3]};
            memcpy(to + x, pixel, sizeof pixel);
        }
        if (premultiplied) {
            pixels_unpack_row(&copy, y, to);
        }
    }
    return true;
}

static bool read_image(struct decoding *decoding, const struct heif_image_handle *handle) {
    if (!decoding_start(decoding, (uint32_t)heif_image_handle_get_width(handle),
                        (uint32_t)heif_image_handle_get_height(handle))) {
        return false;
    }
    struct heif_image *image = NULL;
    const bool done =
        report(heif_decode_image(handle, &image, heif_colorspace_RGB, heif_chroma_interleaved_RGBA,
                                 NULL),
               decoding->problem) &&
        copy_pixels(decoding, image, heif_image_handle_is_premultiplied_alpha(handle));
    heif_image_release(image);
    if (!done) {
        return false;
    }
    convert_colors(decoding, handle);
    decoding->extras->deep = heif_image_handle_get_luma_bits_per_pixel(handle) > 8;
    decoding->extras->exif = find_exif(handle);
    decoding->extras->text = heif_image_handle_get_number_of_metadata_blocks(handle, "mime") > 0;
    decoding->upright = true;
    return true;
}

static bool read_container(struct decoding *decoding, const uint8_t *bytes, size_t size) {
    struct heif_context *context = heif_context_alloc();
    struct heif_image_handle *handle = NULL;
    const bool done =
        report(heif_context_read_from_memory_without_copy(context, bytes, size, NULL),
               decoding->problem) &&
        report(heif_context_get_primary_image_handle(context, &handle), decoding->problem) &&
        read_image(decoding, handle);
    /* These two brands mark a sequence. */
    decoding->extras->more_frames =
        done && (heif_context_get_number_of_top_level_images(context) > 1 ||
                 heif_has_compatible_brand(bytes, (int)size, "avis") == 1 ||
                 heif_has_compatible_brand(bytes, (int)size, "msf1") == 1);
    heif_image_handle_release(handle);
    heif_context_free(context);
    return done;
}

bool decode_heif(struct decoding *decoding) {
    size_t size = 0;
    uint8_t *bytes = decoding_read_up_to(decoding, (uint64_t)MOST_BYTES + 1, &size);
    if (!bytes) {
        return false;
    }
    bool done = size <= MOST_BYTES ||
                FAIL(decoding->problem, "the file is past the limit of %d MiB", MOST_MEBIBYTES);
    if (done) {
        done = report(heif_init(NULL), decoding->problem) && read_container(decoding, bytes, size);
        heif_deinit();
    }
    free(bytes);
    return done;
}
