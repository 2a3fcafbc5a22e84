/* Structs that begin with `struct_size`, as programs older and newer than the library have them. */
#ifndef TESTS_SIZED_H
#define TESTS_SIZED_H

#include <pellucid/pellucid.h>

/* Gives the struct to the library, and undoes whatever that made. */
typedef pel_status (*sized_call)(void *data, void *given);

/* `value` has `size` bytes, of which all after the first `needed` are zero. */
void expect_read_at_any_size(sized_call call, void *data, const void *value, size_t size,
                             size_t needed);

/* `known` is the offset of four bytes that the call fills with something other than zero. */
void expect_filled_at_any_size(sized_call call, void *data, size_t size, size_t known);

#endif
