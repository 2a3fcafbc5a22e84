#include "machine.h"

#include <cairo.h>
#include <libyuv/version.h>
#include <pixman.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "canvas.h"
#include "opencv.h"

#define HELD_VARIABLE "PELLUCID_BENCH_HELD"

#ifdef __clang__
#define COMPILER "clang", __clang_major__
#else
#define COMPILER "gcc", __GNUC__
#endif

enum {
    RESULTS_DESCRIPTOR = 9
};

/* What takes AVX-512 from OpenCV, llvmpipe and memcpy. pixman has nothing past SSSE3, nor libyuv
 * past AVX2 for these workloads. */
static const char *const holds[][2] = {
    {"OPENCV_CPU_DISABLE", "AVX512F,AVX512-COMMON,AVX512-SKX"},
    {"GALLIUM_OVERRIDE_CPU_CAPS", "avx"},
    {"GLIBC_TUNABLES", "glibc.cpu.hwcaps=-AVX512F,-AVX512VL,-AVX512BW"},
};

const char *machine_best_isa(void) {
    size_t best = 0;
    while (pel_isa_name(best + 1)) {
        best++;
    }
    return pel_isa_name(best);
}

static json_t *describe_processor(void) {
    char line[256], name[128] = "an unknown processor", family[16] = "";
    FILE *file = fopen("/proc/cpuinfo", "r");
    while (file && fgets(line, sizeof line, file) && line[0] != '\n') {
        (void)sscanf(line, "model name : %127[^\n]", name);
        (void)sscanf(line, "cpu family : %15s", family);
    }
    if (file) {
        fclose(file);
    }
    return family[0] ? json_sprintf("%s (family %s)", name, family) : json_string(name);
}

json_t *machine_describe(void) {
    return json_pack("{so si so ss ss ss si ss}", "processor", describe_processor(), "cores",
                     (int)sysconf(_SC_NPROCESSORS_ONLN), "compiler",
                     json_sprintf("%s %d", COMPILER), "pellucid", pel_version(), "pixman",
                     pixman_version_string(), "opencv", opencv_version(), "libyuv", LIBYUV_VERSION,
                     "cairo", cairo_version_string());
}

bool machine_must_hold(const char *isa) {
    return strcmp(machine_best_isa(), "avx512") == 0 && strcmp(isa, "avx512") != 0;
}

json_t *machine_run_held(char **arguments, const char *isa) {
    FILE *file = tmpfile();
    if (!file) {
        perror("pellucid-bench: a temporary file");
        exit(EXIT_FAILURE);
    }
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        setenv(HELD_VARIABLE, isa, true);
        for (size_t i = 0; i < COUNT_OF(holds); i++) {
            setenv(holds[i][0], holds[i][1], true);
        }
        dup2(fileno(file), RESULTS_DESCRIPTOR);
        execvp(arguments[0], arguments);
        _exit(EXIT_FAILURE);
    }
    int status = EXIT_FAILURE;
    json_t *results = NULL;
    if (child > 0 && waitpid(child, &status, 0) == child && status == 0 &&
        fseek(file, 0, SEEK_SET) == 0) {
        results = json_loadf(file, 0, NULL);
    }
    fclose(file);
    if (!results) {
        fprintf(stderr, "pellucid-bench: the pass on %s failed\n", isa);
        exit(EXIT_FAILURE);
    }
    return results;
}

const char *machine_held_to(void) {
    return getenv(HELD_VARIABLE);
}

bool machine_hand_back(json_t *results) {
    bool handed = json_dumpfd(results, RESULTS_DESCRIPTOR, 0) == 0;
    json_decref(results);
    if (opencv_uses_avx512()) {
        fputs("pellucid-bench: this OpenCV could not be held below AVX-512\n", stderr);
    }
    return handed;
}
