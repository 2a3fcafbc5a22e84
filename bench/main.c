/* The command line of the benchmarks. docs/speed.md gives the method. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "govern.h"

enum {
    EXIT_USAGE = 2,
    DEFAULT_SECONDS = 2
};

static int usage(FILE *out) {
    fputs("Usage: ./dev bench [WORKLOAD...] [--isa NAME]... [--seconds N]\n\n"
          "A WORKLOAD selects every one of these that begins with it:\n",
          out);
    for (size_t i = 0; i < workload_count; i++) {
        fprintf(out, "  %s, %s\n", workloads[i].name, workloads[i].variant);
    }
    fputs("\nISAs here:", out);
    for (size_t i = 0; pel_isa_name(i); i++) {
        fprintf(out, " %s", pel_isa_name(i));
    }
    fputs("\n", out);
    return out == stdout ? EXIT_SUCCESS : EXIT_USAGE;
}

static bool add_isa(struct rules *rules, const char *name) {
    for (size_t i = 0; pel_isa_name(i) && rules->isa_count < MAX_ISAS; i++) {
        if (strcmp(pel_isa_name(i), name) == 0) {
            rules->isas[rules->isa_count++] = name;
            return true;
        }
    }
    return false;
}

/* The best, and beside it AVX2, which most x86 machines stop at. */
static void add_default_isas(struct rules *rules) {
    size_t best = 0;
    while (pel_isa_name(best + 1)) {
        best++;
    }
    add_isa(rules, pel_isa_name(best));
    if (strcmp(pel_isa_name(best), "avx2") != 0) {
        add_isa(rules, "avx2");
    }
}

static bool select_workloads(bool *selected, const char *prefix) {
    bool found = false;
    for (size_t i = 0; i < workload_count; i++) {
        char title[96];
        snprintf(title, sizeof title, "%s, %s", workloads[i].name, workloads[i].variant);
        if (strncmp(title, prefix, strlen(prefix)) == 0) {
            selected[i] = found = true;
        }
    }
    return found;
}

static bool parse(char **arguments, struct rules *rules, bool *selected) {
    bool any_selected = false;
    for (; *arguments; arguments++) {
        bool understood = false;
        if (strcmp(*arguments, "--isa") == 0 && arguments[1]) {
            understood = add_isa(rules, *++arguments);
        } else if (strcmp(*arguments, "--seconds") == 0 && arguments[1]) {
            char *end = NULL;
            rules->seconds = strtod(*++arguments, &end);
            understood = *end == '\0' && rules->seconds > 0;
        } else {
            understood = any_selected = select_workloads(selected, *arguments);
        }
        if (!understood) {
            fprintf(stderr, "pellucid-bench: cannot use \"%s\"\n", *arguments);
            return false;
        }
    }
    if (!any_selected) {
        select_workloads(selected, "");
    }
    if (rules->isa_count == 0) {
        add_default_isas(rules);
    }
    return true;
}

static bool measure(const struct workload *workload, struct rules rules) {
    if (workload->settings.back_end) {
        rules.isa_count = 1;
    }
    if (workload->isa) {
        rules.isas[0] = workload->isa;
        rules.isa_count = 1;
    }
    return workload->governed ? govern(workload, &rules) : race(workload, &rules);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        return usage(stdout);
    }
    struct rules rules = {.seconds = DEFAULT_SECONDS};
    bool *selected = must_allocate(workload_count * sizeof *selected);
    if (!parse(argv + 1, &rules, selected)) {
        free(selected);
        return usage(stderr);
    }
    bool right = true;
    race_print_heading(&rules);
    for (size_t i = 0; i < workload_count; i++) {
        if (selected[i]) {
            right &= measure(&workloads[i], rules);
        }
    }
    free(selected);
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
