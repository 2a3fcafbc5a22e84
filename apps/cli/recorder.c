#include "recorder.h"

#include "common/image/encode.h"
#include "common/names.h"

#include <stdlib.h>
#include <string.h>

struct recorder {
    const char *path;
    enum recording recording;
    struct output *output; /* NULL if every frame has a file of its own */
    struct movie *movie;
    pel_pixels last;
    size_t frames;
};

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool recording_for(const char *path, enum recording for_streams, enum recording *out,
                   struct problem *problem) {
    static const struct name extensions[] = {
        {".png", RECORDING_PNG},   {".jpg", RECORDING_JPEG}, {".jpeg", RECORDING_JPEG},
        {".webp", RECORDING_WEBP}, {".raw", RECORDING_RAW},  {0},
    };
    const char *dot = strrchr(file_name(path), '.');
    uint32_t recording = for_streams;
    if (!name_parse(extensions, dot ? dot : "", &recording, problem) && !output_is_stream(path)) {
        return FAIL(problem, "%.1000s: the output's name must end in .png, .jpg, .webp or .raw",
                    path);
    }
    *out = (enum recording)recording;
    return true;
}

static bool is_still(enum recording recording) {
    return recording == RECORDING_PNG || recording == RECORDING_JPEG;
}

/* The length of the %d or %0Nd that starts here, or 0. It counts only before the extension or a
 * separator, so that my%20dog.png and 100%done.png stay as they are. */
static size_t counter_length(const char *percent) {
    const size_t digits = strspn(percent + 1, "0123456789");
    const bool has_width = percent[1] == '0' && (digits == 2 || digits == 3);
    const char *letter = percent + 1 + digits;
    const bool is_counter = (digits == 0 || has_width) && letter[0] == 'd' && letter[1] != '\0' &&
                            strchr(".-_ ", letter[1]);
    return is_counter ? digits + strlen("%d") : 0;
}

char *frame_file_name(const char *path, size_t number) {
    struct problem ignored;
    enum recording recording = RECORDING_RAW;
    if (!recording_for(path, RECORDING_RAW, &recording, &ignored) || !is_still(recording)) {
        return NULL;
    }
    for (const char *at = strchr(file_name(path), '%'); at; at = strchr(at + 1, '%')) {
        const size_t length = counter_length(at);
        if (length > 0) {
            const int width = (int)strtol(at + 1, NULL, 10);
            return g_strdup_printf("%.*s%0*zu%s", (int)(at - path), path, width, number,
                                   at + length);
        }
    }
    return NULL;
}

struct recorder *recorder_create(const char *path, struct problem *problem) {
    struct recorder recorder = {.path = path};
    if (!recording_for(path, RECORDING_RAW, &recorder.recording, problem)) {
        return NULL;
    }
    g_autofree char *first_of_many = frame_file_name(path, 0);
    if (!first_of_many) {
        recorder.output = output_open(path, problem);
        if (!recorder.output) {
            return NULL;
        }
    }
    return g_memdup2(&recorder, sizeof recorder);
}

bool record_still(enum recording recording, const pel_pixels *pixels, GBytes *exif,
                  struct output *output, struct problem *problem) {
    switch (recording) {
    case RECORDING_PNG:
        return encode_png(pixels, exif, output, problem);
    case RECORDING_JPEG:
        return encode_jpeg(pixels, exif, output, problem);
    case RECORDING_WEBP:
        return encode_webp(pixels, exif, output, problem);
    default:
        return output_write(output, pixels->data, (size_t)pixels->height * (size_t)pixels->stride,
                            problem);
    }
}

static bool write_still(const struct recorder *recorder, struct output *output,
                        struct problem *problem) {
    return record_still(recorder->recording, &recorder->last, NULL, output, problem);
}

static bool write_numbered(const struct recorder *recorder, size_t number,
                           struct problem *problem) {
    char *path = frame_file_name(recorder->path, number);
    struct output *output = output_open(path, problem);
    const bool done =
        output && write_still(recorder, output, problem) && output_commit(output, problem);
    output_close(output);
    g_free(path);
    return done;
}

bool recorder_add(struct recorder *recorder, const pel_pixels *frame, double duration_ms,
                  struct problem *problem) {
    const size_t number = recorder->frames++;
    recorder->last = *frame;
    if (recorder->recording == RECORDING_RAW) {
        return write_still(recorder, recorder->output, problem);
    }
    if (is_still(recorder->recording)) {
        return recorder->output || write_numbered(recorder, number, problem);
    }
    if (!recorder->movie) {
        recorder->movie = movie_create(frame->width, frame->height, problem);
    }
    return (recorder->movie && movie_add(recorder->movie, frame, duration_ms, problem)) ||
           FAIL_WITHIN(problem, recorder->path);
}

bool recorder_flush(struct recorder *recorder, struct problem *problem) {
    struct output *output = recorder->output;
    return !output || ((!is_still(recorder->recording) || write_still(recorder, output, problem)) &&
                       (!recorder->movie || movie_write(recorder->movie, output, problem)) &&
                       output_flush(output, problem));
}

bool recorder_commit(struct recorder *recorder, struct problem *problem) {
    return !recorder->output || output_commit(recorder->output, problem);
}

void recorder_destroy(struct recorder *recorder) {
    if (recorder) {
        movie_destroy(recorder->movie);
        output_close(recorder->output);
        g_free(recorder);
    }
}
