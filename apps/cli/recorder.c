#include "recorder.h"

#include "common/image/encode.h"
#include "common/names.h"

#include <stdlib.h>
#include <string.h>

/* The %d, %3d or %03d in a file's name. Each pads with zeros. */
struct counter {
    const char *start, *end;
    int digits;
};

struct recorder {
    const char *path;
    enum recording recording;
    struct counter counter;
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

static struct counter find_counter(const char *path) {
    const size_t most_digits = 2;
    for (const char *at = strchr(file_name(path), '%'); at; at = strchr(at + 1, '%')) {
        const char *width = at + 1 + (at[1] == '0');
        const size_t length = strspn(width, "0123456789");
        if (length <= most_digits && width[length] == 'd') {
            return (struct counter){at, width + length + 1, (int)strtol(width, NULL, 10)};
        }
    }
    return (struct counter){0};
}

static bool is_still(const struct recorder *recorder) {
    return recorder->recording == RECORDING_PNG || recorder->recording == RECORDING_JPEG;
}

struct recorder *recorder_create(const char *path, struct problem *problem) {
    struct recorder recorder = {.path = path, .counter = find_counter(path)};
    if (!recording_for(path, RECORDING_RAW, &recorder.recording, problem)) {
        return NULL;
    }
    if (!recorder.counter.start || !is_still(&recorder)) {
        recorder.output = output_open(path, problem);
        if (!recorder.output) {
            return NULL;
        }
    }
    return g_memdup2(&recorder, sizeof recorder);
}

bool record_still(enum recording recording, const pel_pixels *pixels, struct output *output,
                  struct problem *problem) {
    switch (recording) {
    case RECORDING_PNG:
        return encode_png(pixels, output, problem);
    case RECORDING_JPEG:
        return encode_jpeg(pixels, output, problem);
    case RECORDING_WEBP:
        return encode_webp(pixels, output, problem);
    default:
        return output_write(output, pixels->data, (size_t)pixels->height * (size_t)pixels->stride,
                            problem);
    }
}

static bool write_still(const struct recorder *recorder, struct output *output,
                        struct problem *problem) {
    return record_still(recorder->recording, &recorder->last, output, problem);
}

static bool write_numbered(const struct recorder *recorder, size_t number,
                           struct problem *problem) {
    const struct counter *counter = &recorder->counter;
    char *path = g_strdup_printf("%.*s%0*zu%s", (int)(counter->start - recorder->path),
                                 recorder->path, counter->digits, number, counter->end);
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
    if (is_still(recorder)) {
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
    return !output || ((!is_still(recorder) || write_still(recorder, output, problem)) &&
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
