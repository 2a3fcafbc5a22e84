#include "folder.h"

#include "../fuzz.h"

#include <glib.h>

static char *folder, *file;

static void remove_folder(void) {
    remove(file);
    remove(folder);
}

const char *folder_write_config(const void *bytes, size_t size) {
    if (!folder) {
        folder = g_dir_make_tmp("pellucid-XXXXXX", NULL);
        REQUIRE(folder);
        file = g_build_filename(folder, "shell.json", NULL);
        g_setenv("HOME", folder, true);
        g_setenv("XDG_RUNTIME_DIR", folder, true);
        g_setenv("XDG_DATA_HOME", folder, true);
        g_setenv("XDG_DATA_DIRS", folder, true);
        atexit(remove_folder);
    }
    remove(file);
    REQUIRE(
        g_file_set_contents_full(file, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return file;
}
