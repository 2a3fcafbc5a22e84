/* The command line of the benchmarks. docs/speed.md gives the method. */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "count.h"
#include "govern.h"
#include "headlines.h"
#include "machine.h"
#include "report/report.h"

enum {
    EXIT_USAGE = 2,
    MAX_PREFIXES = 64
};

static const double default_seconds = 1;

struct request {
    const char *prefixes[MAX_PREFIXES];
    int prefix_count;
    const char *isas[MAX_ISAS];
    int isa_count;
    struct rules rules;
    const char *json_path, *chart_path;
    bool count, headlines;
};

static int usage(FILE *out) {
    fputs("Usage: ./dev bench [WORKLOAD...] [OPTION...]\n\n"
          "  --headlines   only the rows that the manual shows\n"
          "  --isa NAME    may be given several times; default: the best, and AVX2\n"
          "  --seconds N   for each workload, at the least (1)\n"
          "  --cpu-time    on a busy machine: time starved frames by the thread's own clock\n"
          "  --json FILE   write the results\n"
          "  --chart FILE  draw them as SVG\n\n"
          "A WORKLOAD is one of these titles, or selects all that begin with it:\n",
          out);
    for (const struct workload *const *suite = suites; *suite; suite++) {
        for (const struct workload *workload = *suite; workload->name; workload++) {
            fprintf(out, "  %s, %s\n", workload->name, workload->detail);
        }
    }
    fputs("\nISAs here:", out);
    for (size_t i = 0; pel_isa_name(i); i++) {
        fprintf(out, " %s", pel_isa_name(i));
    }
    fputs("\n", out);
    return out == stdout ? EXIT_SUCCESS : EXIT_USAGE;
}

static bool add_isa(struct request *request, const char *name) {
    for (size_t i = 0; pel_isa_name(i) && request->isa_count < MAX_ISAS; i++) {
        if (strcmp(pel_isa_name(i), name) == 0) {
            request->isas[request->isa_count++] = name;
            return true;
        }
    }
    return false;
}

static bool is_title(const char *words) {
    for (const struct workload *const *suite = suites; *suite; suite++) {
        for (const struct workload *workload = *suite; workload->name; workload++) {
            char title[TITLE_BYTES];
            workload_title(workload, title);
            if (strcmp(title, words) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* A whole title selects nothing else, so "blur, sigma 4" leaves out sigma 40. */
static bool selects(const char *prefix, const struct workload *workload) {
    char title[TITLE_BYTES];
    workload_title(workload, title);
    return strncmp(title, prefix, is_title(prefix) ? TITLE_BYTES : strlen(prefix)) == 0;
}

static bool add_prefix(struct request *request, const char *prefix) {
    for (const struct workload *const *suite = suites; *suite; suite++) {
        for (const struct workload *workload = *suite; workload->name; workload++) {
            if (selects(prefix, workload) && request->prefix_count < MAX_PREFIXES) {
                request->prefixes[request->prefix_count++] = prefix;
                return true;
            }
        }
    }
    return false;
}

static bool is_selected(const struct request *request, const struct workload *workload) {
    if (request->headlines && !headlines_of(workload).claims[0].label) {
        return false;
    }
    for (int i = 0; i < request->prefix_count; i++) {
        if (selects(request->prefixes[i], workload)) {
            return true;
        }
    }
    return request->prefix_count == 0;
}

static bool parse(char **arguments, struct request *request) {
    for (; *arguments; arguments++) {
        bool understood = true;
        if (strcmp(*arguments, "--isa") == 0 && arguments[1]) {
            understood = add_isa(request, *++arguments);
        } else if (strcmp(*arguments, "--seconds") == 0 && arguments[1]) {
            char *end = NULL;
            request->rules.seconds = strtod(*++arguments, &end);
            understood = *end == '\0' && request->rules.seconds > 0 && request->rules.seconds < 1e6;
        } else if (strcmp(*arguments, "--json") == 0 && arguments[1]) {
            request->json_path = *++arguments;
        } else if (strcmp(*arguments, "--chart") == 0 && arguments[1]) {
            request->chart_path = *++arguments;
        } else if (strcmp(*arguments, "--cpu-time") == 0) {
            request->rules.by_cpu_time = true;
        } else if (strcmp(*arguments, "--headlines") == 0) {
            request->headlines = true;
        } else if (strcmp(*arguments, "--count") == 0) {
            request->count = true;
        } else {
            understood = add_prefix(request, *arguments);
        }
        if (!understood) {
            fprintf(stderr, "pellucid-bench: cannot use \"%s\"\n", *arguments);
            return false;
        }
    }
    /* Most x86 machines stop at AVX2. */
    if (request->isa_count == 0) {
        request->isas[request->isa_count++] = machine_best_isa();
        if (strcmp(machine_best_isa(), "avx2") != 0) {
            add_isa(request, "avx2");
        }
    }
    return true;
}

static json_t *measure(const struct workload *workload, struct rules rules) {
    char title[TITLE_BYTES];
    workload_title(workload, title);
    json_t *result = json_pack("{ss ss}", "title", title, "isa", rules.isa);
    rules.isa = workload->isa ? workload->isa : rules.isa;
    json_object_update_new(result, (workload->governed ? govern : race_run)(workload, &rules));
    return result;
}

/* Workloads that do not depend on the ISA run only in the first pass. */
static json_t *run_pass(const struct request *request, const char *isa) {
    bool first = request->isas[0] && strcmp(isa, request->isas[0]) == 0;
    json_t *results = json_array();
    struct rules rules = request->rules;
    rules.isa = isa;
    print_heading(isa);
    for (const struct workload *const *suite = suites; *suite; suite++) {
        for (const struct workload *workload = *suite; workload->name; workload++) {
            bool once = workload->isa || workload->settings.back_end;
            if (is_selected(request, workload) && (!once || first)) {
                struct workload wanted = request->headlines ? headlines_of(workload) : *workload;
                json_t *result = measure(&wanted, rules);
                print_rows(result);
                json_array_append_new(results, result);
            }
        }
    }
    return results;
}

static bool run_passes(const struct request *request, char **arguments) {
    json_t *isas = json_array(), *results = json_array();
    json_t *report = json_pack("{so sf sb so so}", "machine", machine_describe(), "seconds",
                               request->rules.seconds, "by_cpu_time", request->rules.by_cpu_time,
                               "isas", isas, "results", results);
    for (int i = 0; i < request->isa_count; i++) {
        const char *isa = request->isas[i];
        json_t *pass =
            machine_must_hold(isa) ? machine_run_held(arguments, isa) : run_pass(request, isa);
        json_array_append_new(isas, json_string(isa));
        json_array_extend(results, pass);
        json_decref(pass);
    }
    print_claims(report);
    bool fine = report_is_right(report);
    fine = (!request->json_path || report_save(report, request->json_path)) && fine;
    fine = (!request->chart_path || chart_save(report, request->chart_path)) && fine;
    json_decref(report);
    return fine;
}

static void count_all(const struct request *request) {
    json_t *machine = machine_describe();
    printf("# %s, %s\n", text_at(machine, "compiler"), request->isas[0]);
    json_decref(machine);
    for (const struct workload *const *suite = suites; *suite; suite++) {
        for (const struct workload *workload = *suite; workload->name; workload++) {
            if (is_selected(request, workload)) {
                count_instructions(workload, request->isas[0], request->prefix_count > 0);
            }
        }
    }
}

int main(int argc, char **argv) {
    if (strcmp(argv[argc - 1], "--help") == 0) {
        return usage(stdout);
    }
    if (argc >= 5 && strcmp(argv[1], "--publish") == 0) {
        return publish(argv[2], argv[3], argv[4], argv + 5) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    struct request request = {.rules.seconds = default_seconds};
    if (!parse(argv + 1, &request)) {
        return usage(stderr);
    }
    /* Freed memory is kept, so that no engine pays for page faults unless its row asks to. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT32_MAX);
    if (request.count) {
        count_all(&request);
        return EXIT_SUCCESS;
    }
    if (machine_held_to()) {
        return machine_hand_back(run_pass(&request, machine_held_to())) ? EXIT_SUCCESS
                                                                        : EXIT_FAILURE;
    }
    return run_passes(&request, argv) ? EXIT_SUCCESS : EXIT_FAILURE;
}
