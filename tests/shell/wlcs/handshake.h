#ifndef TESTS_WLCS_HANDSHAKE_H
#define TESTS_WLCS_HANDSHAKE_H

/* Between tests: the suite leaves some objects undestroyed, whose addresses are used again. */
void handshakes_forget(void);

#endif
