/* The commands. Each returns the exit status, and states the problem unless that is 0. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "options.h"

enum exit_status {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2
};

enum exit_status run_render(const struct options *options, struct problem *problem);
enum exit_status run_bench(const struct options *options, struct problem *problem);
enum exit_status run_view(const struct options *options, struct problem *problem);
enum exit_status run_info(const struct options *options, struct problem *problem);
enum exit_status run_demo(const struct options *options, struct problem *problem);

#endif
