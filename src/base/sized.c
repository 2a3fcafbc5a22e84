#include "base/sized.h"

#include <string.h>

#include "base/argument.h"

/* A larger size is taken for one that was never set. */
enum {
    LARGEST_STRUCT = 4096
};

/* 0 if there is no struct, or its size is not believable. */
static size_t stated_size(const void *theirs) {
    size_t size = 0;
    if (theirs) {
        memcpy(&size, theirs, sizeof size);
    }
    return size >= sizeof size && size <= LARGEST_STRUCT ? size : 0;
}

static pel_status refuse_struct(const void *theirs, const char *argument) {
    return refuse(argument, theirs ? "lacks its struct_size" : "is NULL");
}

pel_status pel_sized_read(void *ours, size_t size, const void *theirs, const char *argument) {
    size_t stated = stated_size(theirs);
    if (stated == 0) {
        return refuse_struct(theirs, argument);
    }
    for (size_t i = size; i < stated; i++) {
        if (((const unsigned char *)theirs)[i] != 0) {
            return PEL_ERROR_UNSUPPORTED;
        }
    }
    memset(ours, 0, size);
    memcpy(ours, theirs, stated < size ? stated : size);
    memcpy(ours, &size, sizeof size);
    return PEL_OK;
}

pel_status pel_sized_write(void *theirs, const void *ours, size_t size) {
    size_t stated = stated_size(theirs);
    if (stated == 0) {
        return refuse_struct(theirs, "out");
    }
    memset(theirs, 0, stated);
    memcpy(theirs, ours, stated < size ? stated : size);
    memcpy(theirs, &stated, sizeof stated);
    return PEL_OK;
}
