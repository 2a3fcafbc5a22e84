/* Few changes to random bytes leave JSON whole, so half the changes swap a number for an awkward
 * one. Those reach the keys, the animations and the renderer. */
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

static const char *const numbers[] = {
    "0",  "1",  "-1",  "2",   "0.5",  "0.999", "0.001", "1e-6", "1e-40", "3",
    "16", "31", "-33", "128", "1000", "4096",  "16384", "1e6",  "1e9",   "-1e9",
};

static bool is_in_number(uint8_t byte) {
    return g_ascii_isdigit(byte) || byte == '.' || byte == '-' || byte == 'e';
}

static bool starts_number(const uint8_t *data, size_t at) {
    return is_in_number(data[at]) && data[at] != 'e' && strchr(" [:,", data[at - 1]);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    const char *number = numbers[seed / 2 % G_N_ELEMENTS(numbers)];
    const size_t length = strlen(number);
    size_t start = 1 + (seed / 2 / G_N_ELEMENTS(numbers) % (size + 1));
    while (start < size && !starts_number(data, start)) {
        start++;
    }
    if (seed % 2 || start >= size || size + length > most) {
        return LLVMFuzzerMutate(data, size, most);
    }
    size_t end = start;
    while (end < size && is_in_number(data[end])) {
        end++;
    }
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++) {
        data[start + i] = (uint8_t)number[i];
    }
    return size - (end - start) + length;
}
