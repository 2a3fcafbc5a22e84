/* Public structs that begin with `struct_size`, from programs older or newer than the library. */
#ifndef PEL_BASE_SIZED_H
#define PEL_BASE_SIZED_H

#include <pellucid/base.h>

/* Members that the caller lacks become zero. Members that the library lacks must be zero.
 * `argument` is the public name of `theirs`. */
pel_status pel_sized_read(void *ours, size_t size, const void *theirs, const char *argument);

/* Fills what the caller has room for, and zeroes members that the library lacks. */
pel_status pel_sized_write(void *theirs, const void *ours, size_t size);

#endif
