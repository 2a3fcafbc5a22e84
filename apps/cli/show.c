#include "show.h"

void show_notify(struct show *show, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_free(show->notice);
    show->notice = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

char *unused_file_name(const char *stem, const char *extension) {
    for (unsigned number = 1;; number++) {
        char *name = g_strdup_printf("%s-%u.%s", stem, number, extension);
        if (!g_file_test(name, G_FILE_TEST_EXISTS)) {
            return name;
        }
        g_free(name);
    }
}
