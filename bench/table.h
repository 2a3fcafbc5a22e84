/* Shorthand for the tables of workloads. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include "workload.h"

#define PANEL .width = 568, .height = 1232
#define PHONE .width = 1080, .height = 2400
#define WINDOW .width = 1080, .height = 720
#define IN_8888 .format = PEL_FORMAT_XRGB8888
#define IN_565 .format = PEL_FORMAT_RGB565
#define GLASS(what) PHONE, IN_8888, .arrangement = (what)
#define PRESET(what, name) GLASS(what), .scale = 3, .preset = PEL_PRESET_##name
#define COUNTED .counted = true

#define TARGET(figure) .bounded = true, .bound = (figure)
#define NO_TARGET .bounded = false

#define BEATS(peer, ...) {"speed over " peer, FASTER, .against = (peer), __VA_ARGS__}
#define PASSES(bound) {"passes over its pixels", COSTS, .against = "memory limit", TARGET(bound)}

#endif
