/* Compares every kernel of every usable ISA with scalar. With --bench, times them instead. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "kernels/isas.h"
#include "trial.h"

#if HAS_GUARD_PAGES
#include <signal.h>
#endif

enum {
    MAX_ISAS = 9,
    ENTRY_SIZE = sizeof(void (*)(void)),
    ENTRY_COUNT = sizeof(struct kernels) / ENTRY_SIZE,
    /* Every width up to this is tried, several times. It is two of the longest steps and a bit. */
    SHORT_WIDTH = 68,
    SHORT_TRIALS = 8 * SHORT_WIDTH,
    TRIALS = SHORT_TRIALS + 48,
    TALL_HEIGHT = 35,
    TIMED_ROUNDS = 15,
    TIMED_PIXELS = 200000
};

struct isa {
    const char *name;
    struct kernels kernels;
};

struct harness {
    struct isa isas[MAX_ISAS]; /* scalar first */
    size_t isa_count;
    struct trial expected, actual;
    bool checked[ENTRY_COUNT];
    int passed, failed;
};

static const struct check *const check_lists[] = {block_checks, sample_checks, blur_checks,
                                                  geometry_checks, lean_checks};

/* What is running, for the report of a fault. */
static char running[128];

#if HAS_GUARD_PAGES
static void report_fault(int signal_number) {
    static const char message[] = "FAILED by touching a guard page: ";
    bool written = write(STDOUT_FILENO, message, sizeof message - 1) > 0 &&
                   write(STDOUT_FILENO, running, strlen(running)) > 0;
    _exit(written ? EXIT_FAILURE : signal_number);
}
#endif

#ifdef CHECK_GENERIC_TIER
ISA_INIT(generic);
#endif

static void find_isas(struct harness *harness) {
    for (size_t i = 0; i < MAX_ISAS - 1 && i < pel_kernels_count(); i++) {
        harness->isas[i].name = pel_kernels_name(i);
        pel_kernels_init(&harness->isas[i].kernels, i);
        harness->isa_count++;
    }
#ifdef CHECK_GENERIC_TIER
    struct isa *generic = &harness->isas[harness->isa_count++];
    generic->name = "generic";
    pel_generic_init(&generic->kernels);
#endif
}

static void run_trial(struct trial *trial, const struct check *check, const struct isa *isa,
                      int number) {
    int long_width = number % 8 ? 1 + number * 397 % RESAMPLE_MAX_WIDTH : RESAMPLE_MAX_WIDTH;
    trial->width = number < SHORT_TRIALS ? 1 + number % SHORT_WIDTH : long_width;
    trial->height = 1 + number / 3 % (number % 3 || number >= SHORT_TRIALS ? 4 : TALL_HEIGHT);
    if (number >= SHORT_TRIALS && number % 12 == 0) {
        trial->height = TALL_HEIGHT / 2 + 2;
    }
    trial->calls = 1;
    (void)snprintf(running, sizeof running, "%s of %s, trial %d, %dx%d\n", check->name, isa->name,
                   number, trial->width, trial->height);
    trial_run(trial, check, &isa->kernels, (uint64_t)number);
}

/* Scalar is compared with itself too, which puts it between the guard pages on any CPU. */
static void compare_isas(struct harness *harness, const struct check *check) {
    bool failed[MAX_ISAS] = {false};
    for (int number = 0; number < TRIALS; number++) {
        run_trial(&harness->expected, check, &harness->isas[0], number);
        harness->checked[harness->expected.entry / ENTRY_SIZE] = true;
        for (size_t i = 0; i < harness->isa_count; i++) {
            run_trial(&harness->actual, check, &harness->isas[i], number);
            if (!failed[i] && !trial_equal(&harness->expected, &harness->actual)) {
                printf("FAILED: %s", running);
                failed[i] = true;
            }
        }
    }
    for (size_t i = 0; i < harness->isa_count; i++) {
        harness->failed += failed[i];
        harness->passed += !failed[i];
    }
}

/* No ISA is laid over another, since a firmware may link just one. */
static bool fills_table(const struct isa *isa) {
    void (*entries[ENTRY_COUNT])(void);
    memcpy((void *)entries, &isa->kernels, sizeof entries);
    for (int entry = 0; entry < ENTRY_COUNT; entry++) {
        if (!entries[entry]) {
            printf("FAILED: %s leaves entry %d of struct kernels empty\n", isa->name, entry);
            return false;
        }
    }
    return true;
}

static int check_all(struct harness *harness) {
    for (size_t i = 0; i < harness->isa_count; i++) {
        if (!fills_table(&harness->isas[i])) {
            return EXIT_FAILURE;
        }
    }
    printf("isas:");
    for (size_t i = 0; i < harness->isa_count; i++) {
        printf(" %s", harness->isas[i].name);
    }
    printf("\n");
#if HAS_GUARD_PAGES
    (void)signal(SIGSEGV, report_fault);
    (void)signal(SIGBUS, report_fault);
#endif
    for (size_t list = 0; list < COUNT_OF(check_lists); list++) {
        for (const struct check *check = check_lists[list]; check->name; check++) {
            compare_isas(harness, check);
        }
    }
    for (int entry = 0; entry < ENTRY_COUNT; entry++) {
        if (!harness->checked[entry]) {
            printf("FAILED: entry %d of struct kernels has no check\n", entry);
            harness->failed++;
        }
    }
    printf("%d passed, %d failed\n", harness->passed, harness->failed);
    return harness->failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* The ISAs take turns, so that a busy machine slows them alike. */
static void time_isas(struct harness *harness, const struct check *check) {
    struct trial *trial = &harness->actual;
    int pixels = check->width * check->height;
    trial->timed = true;
    trial->width = check->width;
    trial->height = check->height;
    trial->calls = 1 + TIMED_PIXELS / pixels;
    double least[MAX_ISAS] = {0};
    for (int round = 0; round < TIMED_ROUNDS; round++) {
        for (size_t i = 0; i < harness->isa_count; i++) {
            trial_run(trial, check, &harness->isas[i].kernels, 1);
            least[i] = round == 0 || trial->seconds < least[i] ? trial->seconds : least[i];
        }
    }
    printf("%-17s %4dx%-3d", check->name, check->width, check->height);
    for (size_t i = 0; i < harness->isa_count; i++) {
        printf(" %8.3f", least[i] * 1e9 / trial->calls / pixels);
    }
    printf("\n");
}

static int time_all(struct harness *harness, const char *prefix) {
    printf("%-26s", "ns a pixel, cached");
    for (size_t i = 0; i < harness->isa_count; i++) {
        printf(" %8s", harness->isas[i].name);
    }
    printf("\n");
    for (size_t list = 0; list < COUNT_OF(check_lists); list++) {
        for (const struct check *check = check_lists[list]; check->name; check++) {
            if (strncmp(check->name, prefix, strlen(prefix)) == 0) {
                time_isas(harness, check);
            }
        }
    }
    if (!harness->actual.timed) {
        (void)fprintf(stderr, "no kernel's name starts with \"%s\"\n", prefix);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    static struct harness harness;
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    find_isas(&harness);
    if (argc == 1) {
        return check_all(&harness);
    }
    if (argc <= 3 && strcmp(argv[1], "--bench") == 0) {
        return time_all(&harness, argc == 3 ? argv[2] : "");
    }
    (void)fprintf(stderr, "usage: %s [--bench [start of a kernel's name]]\n", argv[0]);
    return EXIT_FAILURE;
}
