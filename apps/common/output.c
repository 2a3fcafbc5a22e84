#include "output.h"

#include "file_identity.h"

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
    NEW_FILE_MODE = 0666,
    PRIVATE_MODE = 0600,
    PERMISSION_BITS = 0777
};

struct output {
    char *name;
    char *destination; /* NULL when written to directly */
    char *temporary;   /* NULL once committed */
    bool overwrites;   /* the destination is filled from the temporary file, to keep its owner */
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
    /* The last two are how libraries give up when memory runs out. */
    const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGABRT, SIGTRAP};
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

/* Gives a new file the owner and the permissions of the one that it is to replace. Returns false if
 * this user may not give it away. */
static bool take_after(int descriptor, const struct stat *existing) {
    struct stat made;
    const bool same_owner = fstat(descriptor, &made) == 0 && made.st_uid == existing->st_uid &&
                            made.st_gid == existing->st_gid;
    if (!same_owner && fchown(descriptor, existing->st_uid, existing->st_gid) != 0) {
        return false;
    }
    /* Some file systems have no permissions, which is no reason to stop. */
    (void)fchmod(descriptor, existing->st_mode & PERMISSION_BITS);
    return true;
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
    /* A link stays a link. */
    output->destination = follow_links(path);
    char *folder = g_path_get_dirname(output->destination);
    char *temporary = g_build_filename(folder, ".pellucid-XXXXXX", NULL);
    g_free(folder);
    const int descriptor =
        g_mkstemp_full(temporary, O_RDWR | O_CLOEXEC, exists ? PRIVATE_MODE : NEW_FILE_MODE);
    if (descriptor < 0) {
        output->error = errno;
        g_free(temporary);
        return -1;
    }
    output->temporary = temporary;
    replace_unfinished(NULL, temporary);
    output->overwrites = exists && !take_after(descriptor, &existing);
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

/* The room is taken first, so that a full disk leaves the old bytes as they were. */
static bool copy_file(int from, int to) {
    const off_t size = lseek(from, 0, SEEK_END);
    errno = size > 0 ? posix_fallocate(to, 0, size) : 0;
    if (size < 0 || errno != 0) {
        return false;
    }
    for (off_t at = 0; at < size;) {
        char chunk[BUFSIZ];
        const ssize_t length = pread(from, chunk, sizeof chunk, at);
        if (length <= 0 || write(to, chunk, (size_t)length) != length) {
            return false;
        }
        at += length;
    }
    return ftruncate(to, size) == 0 && fsync(to) == 0;
}

/* An interrupt waits until the file is whole. */
static bool overwrite(struct output *output, struct problem *problem) {
    const int descriptor = open(output->destination, O_WRONLY | O_CLOEXEC);
    if (!check(output, descriptor >= 0, problem)) {
        return false;
    }
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const bool done = check(output, copy_file(fileno(output->stream), descriptor), problem);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    close(descriptor);
    return done;
}

bool output_commit(struct output *output, struct problem *problem) {
    if (!output_flush(output, problem)) {
        return false;
    }
    if (output->overwrites) {
        return overwrite(output, problem);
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
