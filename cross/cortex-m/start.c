/* Starts a program on QEMU's MPS2 and MPS3 boards. Newlib's semihosting gives it files and
 * arguments. */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    FULL_ACCESS_TO_FPU = 0xf << 20,
    FIRST_STACK_WORDS = 64,
    HEAP_SIZE = 12 << 20,
    EXIT_FAULT = 70
};

void newlib_start(void) __asm__("_start");

/* The coprocessor access register, which the linker places. */
extern volatile uint32_t coprocessor_access;

static uint64_t first_stack[FIRST_STACK_WORDS];

/* Newlib's own would stay below the stack, which on the MPS3 lies in a small memory. */
void *grow_heap(ptrdiff_t size) __asm__("_sbrk");

void *grow_heap(ptrdiff_t size) {
    extern char program_end[] __asm__("end");
    static ptrdiff_t used;
    if (size > HEAP_SIZE - used) {
        return (void *)-1;
    }
    used += size;
    return program_end + used - size;
}

static void reset(void) {
    coprocessor_access |= FULL_ACCESS_TO_FPU;
    __asm__ volatile("dsb; isb");
    newlib_start();
}

static void fault(void) {
    _Exit(EXIT_FAULT);
}

__attribute__((section(".vectors"), used)) static const struct {
    uint64_t *stack;
    void (*reset)(void), (*non_maskable_interrupt)(void), (*hard_fault)(void);
} vectors = {first_stack + FIRST_STACK_WORDS, reset, fault, fault};
