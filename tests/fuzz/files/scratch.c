#include "scratch.h"

#include "../fuzz.h"

#include <glib.h>
#include <glib/gstdio.h>

static char *folder;
static char *latest;

static void remove_folder(void) {
    GDir *listing = g_dir_open(folder, 0, NULL);
    for (const char *name = g_dir_read_name(listing); name; name = g_dir_read_name(listing)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_dir_close(listing);
    g_remove(folder);
}

const char *scratch_write(const char *name, const void *data, size_t size) {
    if (!folder) {
        folder = g_dir_make_tmp("pellucid-fuzz-XXXXXX", NULL);
        REQUIRE(folder && atexit(remove_folder) == 0);
    }
    g_free(latest);
    latest = g_build_filename(folder, name, NULL);
    g_remove(latest);
    REQUIRE(
        g_file_set_contents_full(latest, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return latest;
}
