#include "decode.h"

#include <stdlib.h>
#include <string.h>
#include <webp/decode.h>
#include <webp/demux.h>

enum {
    RIFF_HEADER_BYTES = 8,
};

static bool report(VP8StatusCode status, struct problem *problem) {
    switch (status) {
    case VP8_STATUS_OK:
        return true;
    case VP8_STATUS_OUT_OF_MEMORY:
        return FAIL(problem, "not enough memory for the WebP");
    case VP8_STATUS_NOT_ENOUGH_DATA:
        return FAIL(problem, "bad WebP: the file is cut short");
    default:
        return FAIL(problem, "bad WebP: its data is damaged");
    }
}

static bool read_container(struct decoding *decoding, WebPData *data) {
    uint32_t rest = 0;
    memcpy(&rest, decoding->signature + 4, sizeof rest);
    const uint64_t promised = (uint64_t)GUINT32_FROM_LE(rest) + RIFF_HEADER_BYTES;
    data->bytes = decoding_read_up_to(decoding, promised, &data->size);
    return data->bytes &&
           (data->size == promised || report(VP8_STATUS_NOT_ENOUGH_DATA, decoding->problem));
}

/* The first frame of an animation may cover only a part of the canvas. */
static VP8StatusCode decode_frame(const WebPIterator *frame, struct picture *picture) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config) || frame->x_offset + frame->width > picture->width ||
        frame->y_offset + frame->height > picture->height) {
        return VP8_STATUS_BITSTREAM_ERROR;
    }
    uint8_t *corner =
        picture_row(picture, frame->y_offset) + (frame->x_offset * PICTURE_PIXEL_BYTES);
    config.output.colorspace = MODE_BGRA;
    config.output.is_external_memory = true;
    config.output.u.RGBA = (WebPRGBABuffer){
        .rgba = corner,
        .stride = picture->width * PICTURE_PIXEL_BYTES,
        .size = (size_t)(picture_row(picture, picture->height) - corner),
    };
    return WebPDecode(frame->fragment.bytes, frame->fragment.size, &config);
}

static WebPData find_chunk(const WebPDemuxer *demuxer, const char *name) {
    WebPChunkIterator iterator;
    const WebPData chunk =
        WebPDemuxGetChunk(demuxer, name, 1, &iterator) ? iterator.chunk : (WebPData){0};
    WebPDemuxReleaseChunkIterator(&iterator);
    return chunk;
}

static void apply_metadata(struct decoding *decoding, const WebPDemuxer *demuxer) {
    const WebPData exif = find_chunk(demuxer, "EXIF");
    if (exif.size > 0) {
        decoding->extras->exif = g_bytes_new(exif.bytes, exif.size);
    }
    const WebPData icc = find_chunk(demuxer, "ICCP");
    if (icc.size > 0) {
        decoding_convert(decoding, cmsOpenProfileFromMem(icc.bytes, (cmsUInt32Number)icc.size));
    }
    decoding->extras->text = find_chunk(demuxer, "XMP ").size > 0;
    decoding->extras->more_frames = WebPDemuxGetI(demuxer, WEBP_FF_FRAME_COUNT) > 1;
}

static bool decode_container(struct decoding *decoding, const WebPData *data) {
    WebPDemuxer *demuxer = WebPDemux(data);
    WebPIterator frame;
    VP8StatusCode status = VP8_STATUS_BITSTREAM_ERROR;
    if (demuxer && WebPDemuxGetFrame(demuxer, 1, &frame)) {
        status = decode_frame(&frame, decoding->picture);
        WebPDemuxReleaseIterator(&frame);
    }
    if (status == VP8_STATUS_OK) {
        apply_metadata(decoding, demuxer);
    }
    WebPDemuxDelete(demuxer);
    return report(status, decoding->problem);
}

bool decode_webp(struct decoding *decoding) {
    WebPBitstreamFeatures features;
    WebPData data = {0};
    const bool done =
        report(WebPGetFeatures(decoding->signature, decoding->signature_size, &features),
               decoding->problem) &&
        decoding_start(decoding, (uint32_t)features.width, (uint32_t)features.height) &&
        read_container(decoding, &data) && decode_container(decoding, &data);
    free((void *)data.bytes);
    return done;
}
