/* A QEMU plugin that counts the guest's instructions, symbol by symbol, from each call of
 * count_begin to the next of count_end. A RISC-V vector instruction counts once for each register
 * of its largest group. The guest is one static program with one thread. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rvv_weight.h"

/* Version 1 of QEMU's plugin interface, for which Debian has no header. */
struct qemu_plugin_tb;
struct qemu_plugin_insn;
struct qemu_info {
    const char *target_name;
};
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id,
                                           void (*callback)(uint64_t, struct qemu_plugin_tb *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_plugin_tb *block,
                                          void (*callback)(unsigned, void *), int flags,
                                          void *data);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
struct qemu_plugin_insn *qemu_plugin_tb_get_insn(const struct qemu_plugin_tb *block, size_t index);
const void *qemu_plugin_insn_data(const struct qemu_plugin_insn *instruction);
size_t qemu_plugin_insn_size(const struct qemu_plugin_insn *instruction);
const char *qemu_plugin_insn_symbol(const struct qemu_plugin_insn *instruction);
int qemu_plugin_install(uint64_t id, const struct qemu_info *info, int argc, char **argv);

const int qemu_plugin_version = 1;

struct symbol {
    struct symbol *next;
    const char *name;
    uint64_t count;
};

struct block {
    struct symbol *symbol;
    size_t plain_count, vector_count;
    uint32_t vectors[];
};

static struct symbol *symbols;
static struct vector_type vector_type;
static bool riscv, counting;

static void *allocate(size_t size) {
    void *memory = calloc(1, size);
    if (!memory) {
        abort();
    }
    return memory;
}

static struct symbol *symbol_named(const char *name) {
    struct symbol *symbol = symbols;
    while (symbol && strcmp(symbol->name, name) != 0) {
        symbol = symbol->next;
    }
    if (!symbol) {
        symbol = allocate(sizeof *symbol);
        *symbol = (struct symbol){symbols, name, 0};
        symbols = symbol;
    }
    return symbol;
}

static void on_begin(unsigned cpu, void *data) {
    (void)cpu;
    (void)data;
    counting = true;
}

static void on_end(unsigned cpu, void *data) {
    (void)cpu;
    (void)data;
    counting = false;
    for (struct symbol *symbol = symbols; symbol; symbol = symbol->next) {
        if (symbol->count > 0) {
            printf("count\t%s\t%llu\n", symbol->name, (unsigned long long)symbol->count);
        }
        symbol->count = 0;
    }
    fflush(stdout);
}

static void on_block(unsigned cpu, void *data) {
    (void)cpu;
    const struct block *block = data;
    if (counting) {
        block->symbol->count += block->plain_count;
        for (size_t i = 0; i < block->vector_count; i++) {
            block->symbol->count += rvv_weight(block->vectors[i], &vector_type);
        }
    }
}

static struct block *describe(const struct qemu_plugin_tb *translated, const char *name) {
    size_t count = qemu_plugin_tb_n_insns(translated);
    struct block *block = allocate(sizeof *block + count * sizeof(uint32_t));
    block->symbol = symbol_named(name);
    for (size_t i = 0; i < count; i++) {
        const struct qemu_plugin_insn *instruction = qemu_plugin_tb_get_insn(translated, i);
        uint32_t word = 0;
        if (riscv && qemu_plugin_insn_size(instruction) == sizeof word) {
            memcpy(&word, qemu_plugin_insn_data(instruction), sizeof word);
        }
        if (rvv_is_vector(word)) {
            block->vectors[block->vector_count++] = word;
        } else {
            block->plain_count++;
        }
    }
    return block;
}

static void on_translation(uint64_t id, struct qemu_plugin_tb *translated) {
    (void)id;
    const char *name = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(translated, 0));
    name = name ? name : "(unnamed)";
    if (strcmp(name, "count_begin") == 0) {
        qemu_plugin_register_vcpu_tb_exec_cb(translated, on_begin, 0, NULL);
    } else if (strcmp(name, "count_end") == 0) {
        qemu_plugin_register_vcpu_tb_exec_cb(translated, on_end, 0, NULL);
    } else {
        qemu_plugin_register_vcpu_tb_exec_cb(translated, on_block, 0, describe(translated, name));
    }
}

int qemu_plugin_install(uint64_t id, const struct qemu_info *info, int argc, char **argv) {
    (void)argc;
    (void)argv;
    riscv = strcmp(info->target_name, "riscv64") == 0;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    return 0;
}
