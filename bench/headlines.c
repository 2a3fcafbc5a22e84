#include "headlines.h"

#include <string.h>

#define OVER(peer) "speed over " peer

const struct headline headlines[] = {
    {"x86", "deck-resize, 568x1232 8888", OVER("pixman bilinear"), "`deck-resize`",
     "pixman, bilinear", "Resizing cards", "568×1232, against pixman", .key = "deck"},
    {"x86", "deck-resize, 568x1232 8888", OVER("pixman nearest"), "", .against = "pixman, nearest"},
    {"x86", "deck-resize, 568x1232 565", OVER("pixman bilinear"), "`deck-resize`, RGB565",
     .against = "pixman, bilinear"},
    {"x86", "scale, 568x1232 to 0.8", OVER("libyuv ARGBScale"), "`scale`", "libyuv",
     "Scaling a picture to 0.8", .remark = "568×1232, against libyuv"},
    {"x86", "shrink, 1920x1080 to a third", OVER("OpenCV INTER_AREA"), "`shrink`",
     .against = "OpenCV, `INTER_AREA`"},
    {"x86", "shrink, 1920x1080 to a third", OVER("OpenCV in two steps"), "",
     .against = "OpenCV, halving first"},
    {"x86", "posed, turned picture", OVER("OpenCV warp"), "`posed`, turned", "OpenCV",
     "Turning a picture", .remark = "1080×1080, against OpenCV"},
    {"x86", "posed, turned picture", OVER("pixman bilinear"), "", .against = "pixman"},
    {"x86", "posed, tilted picture", OVER("OpenCV warp"), "`posed`, tilted", .against = "OpenCV"},
    {"x86", "posed, tilted picture", OVER("pixman bilinear"), "", .against = "pixman"},
    {"x86", "video, 1080p NV12 at 720p", OVER("libyuv, then pellucid"), "`video`",
     .against = "libyuv, then Pellucid"},
    {"x86", "blur, sigma 4", OVER("OpenCV pyramid"), "`blur`, sigma 4", "OpenCV", "Blur, sigma 4",
     .remark = "1080×720, against OpenCV"},
    {"x86", "blur, sigma 16", OVER("OpenCV pyramid"), "`blur`, sigma 16", "OpenCV",
     "Blur, sigma 16", "1080×720, against OpenCV", .key = "blur"},
    {"x86", "blur, sigma 40", OVER("OpenCV pyramid"), "`blur`, sigma 40", "OpenCV",
     "Blur, sigma 40", .remark = "1080×720, against OpenCV"},
    {"x86", "six-panes, sigma 12", OVER("OpenCV blur and remap"), "`six-panes`", "OpenCV",
     "Six panes of glass", "against OpenCV", .key = "glass"},
    {"x86", "six-panes, sigma 12", OVER("shader on llvmpipe"), "", "llvmpipe", "Six panes of glass",
     .remark = "against a shader on llvmpipe"},
    {"x86", "six-panes, sigma 12", "passes over its pixels", "", .against = "copying"},
    {"x86", "sheet, over 1080p video", "passes over its pixels", "`sheet`, 1080p",
     .against = "copying"},
    {"x86", "sheet, over 4K video", "passes over its pixels", "`sheet`, 4K", .against = "copying"},
    {"x86", "sketch, chart", OVER("cairo"), "`sketch`, chart", .against = "cairo"},
    {"x86", "sketch, gauge", OVER("cairo"), "`sketch`, gauge", .against = "cairo"},
    {"x86", "threads, six-panes", "the first over the second", "`threads`",
     .against = "two renders"},

    {"widgets", "touch, deck drag 8888", "time over pixman's deck", "Dragging the deck",
     .against = "pixman's deck"},
    {"widgets", "touch, deck drag 8888", "the same, with shadows", "With shadows",
     .against = "pixman's deck"},
    {"widgets", "touch, deck drag 8888", "and a tab bar over those", "With shadows and a tab bar",
     .against = "pixman's deck"},
    {"widgets", "touch, lens drag 8888", "time over pixman's deck", "Dragging the tab bar's lens",
     .against = "pixman's deck"},

    {"gles", "six-panes, GLES on llvmpipe", OVER("shader on llvmpipe"), "`six-panes`",
     .against = "a plain shader"},
    {"gles", "playground, GLES on llvmpipe", "time at 0.25 over full",
     "`playground`, sampling 0.25", .against = "full quality"},
    {"gles", "playground, GLES on llvmpipe", "time of frost over full", "`playground`, `frost`",
     .against = "full quality"},
    {0},
};

static bool is_headline(const char *title, const struct claim *claim) {
    for (const struct headline *headline = headlines; headline->table; headline++) {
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
