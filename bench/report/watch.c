/* The watch's stored counts of instructions, which `./dev test watch` holds to within 5%. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "canvas.h"
#include "report.h"

json_t *watch_load(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        return NULL;
    }
    json_t *millions = json_object();
    char line[128];
    while (fgets(line, sizeof line, file)) {
        char *name = NULL;
        double count = strtod(line, &name);
        if (count > 0) {
            name[strcspn(name, "\n")] = '\0';
            json_object_set_new(millions, name + strspn(name, " "), json_real(count / 1e6));
        }
    }
    fclose(file);
    return millions;
}

bool watch_write_table(FILE *out, const json_t *millions) {
    static const char *const rows[][2] = {
        {"Blur, sigma 12", "blur"}, {"`clear` glass", "clear"}, {"`regular` glass", "regular"}};
    static const char *const columns[] = {"cortex-m7, watch", "cortex-m7, lean",
                                          "cortex-m55, watch", "cortex-m55, lean"};
    fputs("| Material | Cortex-M7 | M7, lean | Cortex-M55 | M55, lean |\n|---|--:|--:|--:|--:|\n",
          out);
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        fprintf(out, "| %s |", rows[row][0]);
        for (size_t column = 0; column < COUNT_OF(columns); column++) {
            char name[64];
            snprintf(name, sizeof name, "%s-%s", columns[column], rows[row][1]);
            if (isnan(number_at(millions, name))) {
                return false;
            }
            fprintf(out, " %.1f |", number_at(millions, name));
        }
        fputs("\n", out);
    }
    return true;
}
