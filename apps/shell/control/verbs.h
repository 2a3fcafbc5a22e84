/* What `pellucid-shell msg` can ask for. */
#ifndef SHELL_CONTROL_VERBS_H
#define SHELL_CONTROL_VERBS_H

#include "control.h"
#include "input/input.h"

struct verbs {
    struct ui *ui;
    struct input *input;
    bool test_input;
    bool (*reload)(void *data, struct problem *problem);
    void *reload_data;
};

/* A control_handler, whose data is a struct verbs. */
json_t *verb_run(void *verbs, char **words, struct problem *problem);

/* state.c: the replies to `state` and `stats`. */
json_t *state_json(const struct ui *ui);
json_t *stats_json(const struct ui *ui);

#endif
