#include "sized.h"

#include <string.h>

#include "check.h"
#include "surface.h"

enum {
    STEP = 4, /* no struct ends at less */
    GROWTH = 16
};

union room {
    max_align_t aligned;
    size_t struct_size;
    uint8_t bytes[512];
};

/* Zeros for `size` bytes, and junk after them. */
static union room room_of(size_t size) {
    union room room;
    EXPECT(size < sizeof room);
    memset(&room, JUNK, sizeof room);
    memset(&room, 0, size);
    room.struct_size = size;
    return room;
}

static void expect_unset_sizes_refused(sized_call call, void *data, union room room) {
    static const size_t sizes[] = {0, 1, 1 << 20, SIZE_MAX};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        room.struct_size = sizes[i];
        FAILS(PEL_ERROR_ARGUMENT, call(data, &room));
    }
}

void expect_read_at_any_size(sized_call call, void *data, const void *value, size_t size,
                             size_t needed) {
    for (size_t stated = size + GROWTH; stated >= needed; stated -= STEP) {
        check_context("%zu bytes of %zu", stated, size);
        union room room = room_of(stated);
        memcpy(&room, value, needed);
        room.struct_size = stated;
        OK(call(data, &room));
        if (stated > size) {
            room.bytes[stated - 1] = 1;
            FAILS(PEL_ERROR_UNSUPPORTED, call(data, &room));
        }
        expect_unset_sizes_refused(call, data, room);
    }
}

void expect_filled_at_any_size(sized_call call, void *data, size_t size, size_t known) {
    static const uint8_t zeros[STEP];
    union room whole = room_of(size);
    OK(call(data, &whole));
    EXPECT(memcmp(whole.bytes + known, zeros, STEP) != 0);
    for (size_t stated = sizeof stated; stated <= size + GROWTH; stated += STEP) {
        check_context("%zu bytes of %zu", stated, size);
        union room room = room_of(0);
        room.struct_size = stated;
        OK(call(data, &room));
        EXPECT_EQUAL(room.struct_size, stated);
        EXPECT(stated <= known || memcmp(room.bytes + known, whole.bytes + known, STEP) == 0);
        for (size_t at = stated < size ? stated : size; at < sizeof room; at++) {
            EXPECT_EQUAL(room.bytes[at], at < stated ? 0 : JUNK);
        }
    }
    expect_unset_sizes_refused(call, data, whole);
}
