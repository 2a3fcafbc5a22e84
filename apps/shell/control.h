/* `pellucid-shell msg`. A request is words, each ended by a NUL, and then the end of the stream.
 * The reply is a JSON object, which has an "error" if the request failed. */
#ifndef SHELL_CONTROL_H
#define SHELL_CONTROL_H

#include "common/problem.h"

#include <jansson.h>

struct shell;

struct control *control_create(struct shell *shell, const char *display, struct problem *problem);
void control_destroy(struct control *control);

/* The client's side. Returns NULL for an error, whether the shell's or the connection's. */
json_t *control_ask(const char *display, const char *const *words, struct problem *problem);

/* The socket lies beside the display's own. Returns an unbound stream socket, or -1. */
struct sockaddr_un;
int control_socket(const char *display, struct sockaddr_un *address, struct problem *problem);

/* verbs.c: `words` ends with NULL. */
json_t *verb_run(struct shell *shell, char **words, struct problem *problem);

#endif
