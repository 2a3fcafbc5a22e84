/* How many registers an RVV 1.0 instruction works through, from its encoding. */
#ifndef CROSS_COUNT_RVV_WEIGHT_H
#define CROSS_COUNT_RVV_WEIGHT_H

#include <stdbool.h>
#include <stdint.h>

enum {
    OPCODE_LOAD = 0x07,
    OPCODE_STORE = 0x27,
    OPCODE_VECTOR = 0x57
};

/* The kinds of arithmetic, by bits 12 to 14. */
enum {
    INTEGER_VV,
    FLOAT_VV,
    MULTIPLY_VV,
    INTEGER_VI,
    INTEGER_VX,
    FLOAT_VF,
    MULTIPLY_VX,
    CONFIGURE
};

/* Base-2 logarithms of the bytes in an element and of the registers in a group. */
struct vector_type {
    int element, group;
};

static inline int field(uint32_t word, int low, int bits) {
    return (int)(word >> low & ((1U << bits) - 1));
}

static inline int registers(int group) {
    return group > 0 ? 1 << group : 1;
}

static inline bool rvv_is_vector(uint32_t word) {
    int opcode = field(word, 0, 7);
    int width = field(word, 12, 3);
    bool memory = opcode == OPCODE_LOAD || opcode == OPCODE_STORE;
    return opcode == OPCODE_VECTOR || (memory && (width == 0 || width >= 5));
}

static inline int memory_weight(uint32_t word, struct vector_type type) {
    const int whole_registers = 0x08;
    const int mask = 0x0b;
    int fields = field(word, 29, 3) + 1;
    int addressing = field(word, 26, 2);
    int variant = field(word, 20, 5);
    if (addressing == 0 && (variant == whole_registers || variant == mask)) {
        return fields;
    }
    int group = type.group + field(word, 12, 2) - type.element;
    bool indexed = addressing & 1;
    return fields * registers(indexed && type.group > group ? type.group : group);
}

static inline int arithmetic_weight(uint32_t word, struct vector_type type) {
    const int move_scalar = 0x10;
    const int convert = 0x12;
    const int move_whole = 0x27;
    const int first_narrowing = 0x2c;
    const int first_widening = 0x30;
    int kind = field(word, 12, 3);
    int operation = field(word, 26, 6);
    int operand = field(word, 15, 5);
    if (kind == INTEGER_VI && operation == move_whole) {
        return operand + 1;
    }
    if (kind == INTEGER_VV || kind == INTEGER_VI || kind == INTEGER_VX) {
        return registers(type.group + (operation >= first_narrowing));
    }
    bool resizes = kind == FLOAT_VV && operation == convert && operand >= 8;
    bool doubled = resizes || operation >= first_widening;
    return operation == move_scalar ? 1 : registers(type.group + doubled);
}

/* Follows vsetvli and vsetivli in `type`. Compilers do not emit vsetvl. */
static inline int rvv_weight(uint32_t word, struct vector_type *type) {
    if (field(word, 0, 7) != OPCODE_VECTOR) {
        return memory_weight(word, *type);
    }
    if (field(word, 12, 3) != CONFIGURE) {
        return arithmetic_weight(word, *type);
    }
    *type = (struct vector_type){field(word, 23, 3), (field(word, 20, 3) ^ 4) - 4};
    return 1;
}

#endif
