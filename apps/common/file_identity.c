#include "file_identity.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40
};

char *follow_links(const char *path) {
    char *current = g_strdup(path);
    for (int i = 0; i < MOST_LINKS; i++) {
        g_autofree char *target = g_file_read_link(current, NULL);
        if (!target) {
            break;
        }
        g_autofree char *folder = g_path_get_dirname(current);
        g_free(current);
        current = g_build_filename(g_path_is_absolute(target) ? "" : folder, target, NULL);
    }
    return current;
}

static bool look_up(const char *path, int standard_descriptor, struct stat *file) {
    return (g_str_equal(path, "-") ? fstat(standard_descriptor, file) : stat(path, file)) == 0;
}

/* Of a file, or of the entry with this name in a folder. */
static char *identity_of(const struct stat *file, const char *entry) {
    return g_strdup_printf("%jx %jx %s", (uintmax_t)file->st_dev, (uintmax_t)file->st_ino, entry);
}

char *input_identity(const char *path) {
    struct stat file;
    const bool is_regular = look_up(path, STDIN_FILENO, &file) && S_ISREG(file.st_mode);
    return is_regular ? identity_of(&file, "") : NULL;
}

char *output_identity(const char *path) {
    struct stat file;
    if (g_str_equal(path, "/dev/null")) {
        return NULL;
    }
    if (look_up(path, STDOUT_FILENO, &file)) {
        /* Standard output and standard error are often one terminal, so a device goes by name. */
        return S_ISCHR(file.st_mode) ? g_canonicalize_filename(path, NULL) : identity_of(&file, "");
    }
    g_autofree char *destination = follow_links(path);
    g_autofree char *folder = g_path_get_dirname(destination);
    g_autofree char *entry = g_path_get_basename(destination);
    return stat(folder, &file) == 0 ? identity_of(&file, entry)
                                    : g_canonicalize_filename(destination, NULL);
}
