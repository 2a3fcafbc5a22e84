/* The commands. Each returns the exit status, and states the problem unless that is 0. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "options.h"

enum exit_status {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2
};

struct verb {
    const char *name, *operands, *summary, *details;
    enum command command;
    enum exit_status (*run)(const struct options *options, struct problem *problem);
};

/* For the shells' scripts: the words after `pellucid`, of which the last is being typed. `verbs`
 * ends with a NULL name. */
GString *complete(const struct verb *verbs, char *const *words);

enum exit_status run_blur(const struct options *options, struct problem *problem);
enum exit_status run_glass(const struct options *options, struct problem *problem);
enum exit_status run_render(const struct options *options, struct problem *problem);
enum exit_status run_bench(const struct options *options, struct problem *problem);
enum exit_status run_view(const struct options *options, struct problem *problem);
enum exit_status run_info(const struct options *options, struct problem *problem);
enum exit_status run_demo(const struct options *options, struct problem *problem);

#endif
