/* Frames on their way into whatever an output's name asks for. */
#ifndef CLI_RECORDER_H
#define CLI_RECORDER_H

#include "common/output.h"

#include <pellucid/pixels.h>

enum recording {
    RECORDING_RAW,
    RECORDING_PNG,
    RECORDING_JPEG,
    RECORDING_WEBP
};

struct recorder;

/* By the name's extension, which a stream need not have. */
bool recording_for(const char *path, enum recording for_streams, enum recording *out,
                   struct problem *problem);

/* The name of one frame's file, or NULL if the path is no pattern for numbered files. */
char *frame_file_name(const char *path, size_t number);

/* Writes one picture, whose rows are packed. `exif` has no heading, and may be NULL. */
bool record_still(enum recording recording, const pel_pixels *pixels, GBytes *exif,
                  struct output *output, struct problem *problem);

/* The path must outlive the recorder. */
struct recorder *recorder_create(const char *path, struct problem *problem);

bool recorder_add(struct recorder *recorder, const pel_pixels *frame, double duration_ms,
                  struct problem *problem);

/* Writes what is left, which for a still is the last frame added: its pixels must not have
 * changed. No file but a numbered one has its name until recorder_commit. */
bool recorder_flush(struct recorder *recorder, struct problem *problem);
bool recorder_commit(struct recorder *recorder, struct problem *problem);

/* Takes NULL. */
void recorder_destroy(struct recorder *recorder);

#endif
