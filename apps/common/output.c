#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_UNFINISHED = 8,
    MOST_LINKS = 40,
    NEW_FILE_MODE = 0666,
    PERMISSION_BITS = 0777
};

struct output {
    char *name;
    char *destination; /* NULL when written to directly */
    char *temporary;   /* NULL once renamed */
    FILE *stream;
    int error;
};

/* The signal handler can reach nothing but a global. */
static _Atomic(const char *) unfinished[MOST_UNFINISHED];

static void replace_unfinished(const char *before, const char *after) {
    for (size_t i = 0; i < MOST_UNFINISHED; i++) {
        const char *expected = before;
        if (atomic_compare_exchange_strong(&unfinished[i], &expected, after)) {
            return;
        }
    }
}

static void remove_unfinished(int number) {
    for (size_t i = 0; i < MOST_UNFINISHED; i++) {
        const char *path = unfinished[i];
        if (path) {
            unlink(path);
        }
    }
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void output_handle_signals(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = remove_unfinished;
            sigaction(endings[i], &action, NULL);
        }
    }
}

/* The standard descriptor that a path such as "-" or /dev/stderr stands for, or -1. */
static int standard_descriptor(const char *path) {
    if (strcmp(path, "-") == 0) {
        return STDOUT_FILENO;
    }
    struct stat file;
    if (stat(path, &file) != 0) {
        return -1;
    }
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat standard;
        if (fstat(descriptor, &standard) == 0 && standard.st_dev == file.st_dev &&
            standard.st_ino == file.st_ino) {
            return descriptor;
        }
    }
    return -1;
}

bool output_is_stream(const char *path) {
    struct stat file;
    return standard_descriptor(path) >= 0 ||
           (stat(path, &file) == 0 && !S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode));
}

/* A link stays a link, even if what it points to is yet to be made. */
static char *follow_links(const char *path) {
    char *current = g_strdup(path);
    for (int i = 0; i < MOST_LINKS; i++) {
        char *target = g_file_read_link(current, NULL);
        if (!target) {
            break;
        }
        char *folder = g_path_get_dirname(current);
        g_free(current);
        current = g_build_filename(g_path_is_absolute(target) ? "" : folder, target, NULL);
        g_free(folder);
        g_free(target);
    }
    return current;
}

static int open_temporary(struct output *output, const char *path) {
    struct stat existing;
    const bool exists = stat(path, &existing) == 0;
    if (exists && S_ISDIR(existing.st_mode)) {
        errno = EISDIR;
        return -1;
    }
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT) {
        return -1;
    }
    output->destination = follow_links(path);
    char *folder = g_path_get_dirname(output->destination);
    char *temporary = g_build_filename(folder, ".pellucid-XXXXXX", NULL);
    g_free(folder);
    const int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    if (descriptor < 0) {
        output->error = errno;
        g_free(temporary);
        return -1;
    }
    output->temporary = temporary;
    replace_unfinished(NULL, temporary);
    if (exists) {
        /* Some file systems have no permissions, which is no reason to stop. */
        (void)fchmod(descriptor, existing.st_mode & PERMISSION_BITS);
    }
    return descriptor;
}

static int open_descriptor(struct output *output, const char *path) {
    const int standard = standard_descriptor(path);
    if (standard >= 0) {
        return fcntl(standard, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    }
    return output_is_stream(path) ? open(path, O_WRONLY | O_CLOEXEC) : open_temporary(output, path);
}

/* Keeps the first failure's cause. */
static bool check(struct output *output, bool done, struct problem *problem) {
    if (!done && !output->error) {
        output->error = errno ? errno : EIO;
    }
    return !output->error ||
           FAIL(problem, "%.1000s: cannot write: %s", output->name, g_strerror(output->error));
}

struct output *output_open(const char *path, struct problem *problem) {
    struct output *output = g_new0(struct output, 1);
    output->name = g_strdup(strcmp(path, "-") == 0 ? "standard output" : path);
    const int descriptor = open_descriptor(output, path);
    output->stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (check(output, output->stream != NULL, problem)) {
        return output;
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
    output_close(output);
    return NULL;
}

bool output_write(struct output *output, const void *bytes, size_t size, struct problem *problem) {
    return check(output, !output->error && fwrite(bytes, 1, size, output->stream) == size, problem);
}

bool output_flush(struct output *output, struct problem *problem) {
    return check(output, fflush(output->stream) == 0, problem) &&
           check(output, !output->temporary || fsync(fileno(output->stream)) == 0, problem);
}

static void forget_temporary(struct output *output) {
    replace_unfinished(output->temporary, NULL);
    g_free(output->temporary);
    output->temporary = NULL;
}

bool output_commit(struct output *output, struct problem *problem) {
    if (!output_flush(output, problem)) {
        return false;
    }
    if (output->temporary) {
        if (!check(output, rename(output->temporary, output->destination) == 0, problem)) {
            return false;
        }
        forget_temporary(output);
    }
    return true;
}

void output_close(struct output *output) {
    if (!output) {
        return;
    }
    if (output->stream) {
        (void)fclose(output->stream);
    }
    if (output->temporary) {
        unlink(output->temporary);
        forget_temporary(output);
    }
    g_free(output->destination);
    g_free(output->name);
    g_free(output);
}
