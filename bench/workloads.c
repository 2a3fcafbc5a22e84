#include "workload.h"

#define PANEL .width = 568, .height = 1232
#define PHONE .width = 1080, .height = 2400
#define WINDOW .width = 1080, .height = 720
#define IN_8888 .format = PEL_FORMAT_XRGB8888
#define IN_565 .format = PEL_FORMAT_RGB565

const struct workload workloads[] = {
    {"deck-resize", "568x1232 8888", &deck_family, .settings = {PANEL, IN_8888}},
    {"deck-resize", "568x1232 565", &deck_family, .settings = {PANEL, IN_565}},
    {"deck-resize",
     "568x1232 groups",
     &deck_family,
     .settings = {PANEL, IN_8888, .grouped_cards = true},
     "plain cards",
     {PANEL, IN_8888}},
    {"deck-resize", "1080x2400 8888", &deck_family, .settings = {PHONE, IN_8888}},
    {"deck-resize", "1080x2400 565", &deck_family, .settings = {PHONE, IN_565}},
    {"deck-resize",
     "1080x2400 groups",
     &deck_family,
     .settings = {PHONE, IN_8888, .grouped_cards = true},
     "plain cards",
     {PHONE, IN_8888}},
    {"deck-rotated", "568x1232 565", &deck_family, .settings = {PANEL, IN_565, .turned = true}},
    {"blur", "sigma 4", &blur_family, .settings = {WINDOW, IN_8888, .sigma = 4}},
    {"blur", "sigma 16", &blur_family, .settings = {WINDOW, IN_8888, .sigma = 16}},
    {"blur", "sigma 40", &blur_family, .settings = {WINDOW, IN_8888, .sigma = 40}},
};

const size_t workload_count = COUNT_OF(workloads);
