/* `pellucid-shell msg`. A request is words, each ended by a NUL, and then the end of the stream.
 * The reply is a JSON object, which has an "error" if the request failed. */
#ifndef SHELL_CONTROL_CONTROL_H
#define SHELL_CONTROL_CONTROL_H

#include "common/problem.h"

#include <jansson.h>

struct sockaddr_un;
struct wl_event_loop;

/* `words` ends with NULL. Returns the reply, or NULL with a problem. */
typedef json_t *(*control_handler)(void *data, char **words, struct problem *problem);

struct control_server *control_create(struct wl_event_loop *loop, const char *display,
                                      control_handler handler, void *data, struct problem *problem);
void control_destroy(struct control_server *control);

/* The client's side. Returns NULL for an error, whether the shell's or the connection's. */
json_t *control_ask(const char *display, const char *const *words, struct problem *problem);

/* The socket lies beside the display's own. Returns an unbound stream socket, or -1. */
int control_socket(const char *display, struct sockaddr_un *address, struct problem *problem);

#endif
