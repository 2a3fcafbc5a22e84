#include "headlines.h"

#include <string.h>

const struct headline headlines[] = {
    {"deck", "deck-resize, 568x1232 8888", "speed over pixman bilinear", "Resizing cards, 568x1232",
     "pixman, bilinear", "Resizing cards", "568×1232, against pixman"},
    {"deck-nearest", "deck-resize, 568x1232 8888", "speed over pixman nearest", "The same",
     .against = "pixman, nearest"},
    {"deck-565", "deck-resize, 568x1232 565", "speed over pixman bilinear", "The same in RGB565",
     .against = "pixman, bilinear"},
    {"deck-565-nearest", "deck-resize, 568x1232 565", "speed over pixman nearest",
     "The same in RGB565", .against = "pixman, nearest"},
    {"scale", "scale, 568x1232 to 0.8", "speed over libyuv ARGBScale",
     "A 568x1232 picture scaled to 0.8", "libyuv `ARGBScale`", "Scaling a picture to 0.8",
     "568×1232, against libyuv"},
    {"shrink", "shrink, 1920x1080 to a third", "speed over OpenCV INTER_AREA",
     "1920x1080 shrunk to a third", .against = "OpenCV `INTER_AREA`"},
    {"shrink-halving", "shrink, 1920x1080 to a third", "speed over OpenCV in two steps", "The same",
     .against = "OpenCV, in two steps"},
    {"turned", "posed, turned picture", "speed over OpenCV warp", "A turned picture",
     "OpenCV `warpAffine`", "Turning a picture", "1080×1080, against OpenCV"},
    {"turned-pixman", "posed, turned picture", "speed over pixman bilinear", "The same",
     .against = "pixman, bilinear"},
    {"tilted", "posed, tilted picture", "speed over OpenCV warp", "A tilted picture",
     .against = "OpenCV `warpPerspective`"},
    {"tilted-pixman", "posed, tilted picture", "speed over pixman bilinear", "The same",
     .against = "pixman, bilinear"},
    {"video", "video, 1080p NV12 at 720p", "speed over libyuv, then pellucid",
     "1080p NV12 shown at 720p", .against = "libyuv, then our scaling"},
    {"blur-4", "blur, sigma 4", "speed over OpenCV pyramid", "Blur, sigma 4",
     "OpenCV, halving once", "Blur, sigma 4", "1080×720, against OpenCV"},
    {"blur-16", "blur, sigma 16", "speed over OpenCV pyramid", "Blur, sigma 16",
     "OpenCV, halving 3 times", "Blur, sigma 16", "1080×720, against OpenCV"},
    {"blur-40", "blur, sigma 40", "speed over OpenCV pyramid", "Blur, sigma 40",
     "OpenCV, halving 4 times", "Blur, sigma 40", "1080×720, against OpenCV"},
    {"glass", "six-panes, sigma 12", "speed over OpenCV blur and remap", "Six panes of glass",
     "OpenCV", "Six panes of glass", "against OpenCV"},
    {"glass-llvmpipe", "six-panes, sigma 12", "speed over shader on llvmpipe", "The same",
     "A shader on llvmpipe", "Six panes of glass", "against a shader on llvmpipe"},
    {"glass-passes", "six-panes, sigma 12", "passes over its pixels", "The same, in passes",
     .against = "A copy of the panes' pixels"},
    {"sheet", "sheet, over 1080p video", "passes over its pixels",
     "A sheet over 1080p video, in passes", .against = "A copy of the frame"},
    {"sheet-4k", "sheet, over 4K video", "passes over its pixels", "The same at 4K",
     .against = "A copy of the frame"},
    {"threads", "threads, six-panes", "the first over the second", "Two threads, six panes",
     .against = "Two independent renders"},
    {"threads-large", "threads, playground", "the first over the second",
     "Two threads, three large panes", .against = "Two independent renders"},
    {0},
};

static bool is_headline(const char *title, const struct claim *claim) {
    for (const struct headline *headline = headlines; headline->key; headline++) {
        if (strcmp(headline->title, title) == 0 && strcmp(headline->label, claim->label) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_named(const struct claim *claims, const char *row) {
    for (int i = 0; i < MAX_CLAIMS; i++) {
        if ((claims[i].row && strcmp(claims[i].row, row) == 0) ||
            (claims[i].against && strcmp(claims[i].against, row) == 0)) {
            return true;
        }
    }
    return false;
}

struct workload headlines_of(const struct workload *workload) {
    char title[TITLE_BYTES];
    workload_title(workload, title);
    struct workload kept = *workload;
    memset(kept.claims, 0, sizeof kept.claims);
    memset(kept.variants, 0, sizeof kept.variants);
    memset((void *)kept.peers, 0, sizeof kept.peers);
    for (int i = 0, count = 0; i < MAX_CLAIMS && workload->claims[i].label; i++) {
        if (is_headline(title, &workload->claims[i])) {
            kept.claims[count++] = workload->claims[i];
        }
    }
    for (int i = 0, count = 0; i < MAX_VARIANTS && workload->variants[i].name; i++) {
        if (is_named(kept.claims, workload->variants[i].name)) {
            kept.variants[count++] = workload->variants[i];
        }
    }
    for (int i = 0, count = 0; i < MAX_PEERS && workload->peers[i]; i++) {
        if (is_named(kept.claims, workload->peers[i]->name)) {
            kept.peers[count++] = workload->peers[i];
        }
    }
    return kept;
}
