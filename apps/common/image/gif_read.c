#include "decode.h"

#include <gif_lib.h>

static int read_bytes(GifFileType *gif, GifByteType *bytes, int size) {
    return (int)decoding_read(gif->UserData, bytes, (size_t)size);
}

static bool fail_with(const struct decoding *decoding, int error) {
    if (error == D_GIF_ERR_NOT_ENOUGH_MEM) {
        return FAIL(decoding->problem, "not enough memory for the GIF");
    }
    const bool ended = feof(decoding->stream) || error == D_GIF_ERR_EOF_TOO_SOON;
    return FAIL(decoding->problem, "bad GIF: %s",
                ended ? "the file is cut short" : "its data is damaged");
}

static bool read_extension(GifFileType *gif, GraphicsControlBlock *control) {
    int code = 0;
    GifByteType *block = NULL;
    bool fine = DGifGetExtension(gif, &code, &block) == GIF_OK;
    if (fine && block && code == GRAPHICS_EXT_FUNC_CODE) {
        DGifExtensionToGCB(block[0], block + 1, control);
    }
    while (fine && block) {
        fine = DGifGetExtensionNext(gif, &block) == GIF_OK;
    }
    return fine;
}

/* Reads on to the next frame, and returns whether there is one. */
static bool find_frame(GifFileType *gif, GraphicsControlBlock *control) {
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    while (DGifGetRecordType(gif, &type) == GIF_OK) {
        if (type != EXTENSION_RECORD_TYPE || !read_extension(gif, control)) {
            return type == IMAGE_DESC_RECORD_TYPE;
        }
    }
    return false;
}

/* The row starts as indices at its left end, and is widened from the right. */
static void look_up_colors(uint8_t *row, int width, const ColorMapObject *map, int transparent) {
    for (int x = width - 1; x >= 0; x--) {
        const int index = row[x];
        const GifColorType color = index < map->ColorCount ? map->Colors[index] : (GifColorType){0};
        uint8_t *pixel = row + (x * PICTURE_PIXEL_BYTES);
        pixel[0] = color.Blue;
        pixel[1] = color.Green;
        pixel[2] = color.Red;
        pixel[3] = index == transparent ? 0 : UINT8_MAX;
    }
}

static bool read_rows(GifFileType *gif, const struct picture *picture, int transparent) {
    static const struct pass {
        int first, step;
    } interlaced[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0}}, plain[] = {{0, 1}, {0}};
    const GifImageDesc *frame = &gif->Image;
    const ColorMapObject *map = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
    for (const struct pass *pass = frame->Interlace ? interlaced : plain; pass->step; pass++) {
        for (int y = pass->first; y < frame->Height; y += pass->step) {
            uint8_t *row =
                picture_row(picture, frame->Top + y) + (frame->Left * PICTURE_PIXEL_BYTES);
            if (!map || DGifGetLine(gif, row, frame->Width) != GIF_OK) {
                return false;
            }
            look_up_colors(row, frame->Width, map, transparent);
        }
    }
    return true;
}

static bool read_first_frame(struct decoding *decoding, GifFileType *gif) {
    GraphicsControlBlock control = {.TransparentColor = NO_TRANSPARENT_COLOR};
    const GifImageDesc *frame = &gif->Image;
    if (!find_frame(gif, &control) || DGifGetImageDesc(gif) != GIF_OK || frame->Width == 0) {
        return fail_with(decoding, gif->Error);
    }
    /* The frame may cover only a part of the canvas, or stick out of it. */
    if (!decoding_start(decoding, (uint32_t)MAX(gif->SWidth, frame->Left + frame->Width),
                        (uint32_t)MAX(gif->SHeight, frame->Top + frame->Height))) {
        return false;
    }
    if (!read_rows(gif, decoding->picture, control.TransparentColor)) {
        return fail_with(decoding, gif->Error);
    }
    decoding->extras->more_frames = find_frame(gif, &control);
    return true;
}

bool decode_gif(struct decoding *decoding) {
    int error = 0;
    GifFileType *gif = DGifOpen(decoding, read_bytes, &error);
    if (!gif) {
        return fail_with(decoding, error);
    }
    const bool done = read_first_frame(decoding, gif);
    DGifCloseFile(gif, &error);
    return done;
}
