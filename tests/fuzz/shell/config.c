/* A configuration file either gives settings that the library takes, or a message that names the
 * file and leaves the last settings alone. Nothing that it names is started. */
#include "shell/config/config.h"
#include "../fuzz.h"
#include "folder.h"

#include <string.h>

/* Pictures are opened, so paths must stay within the folder. An escape could spell any. */
static bool may_leave_folder(const uint8_t *data, size_t size) {
    static const char *const signs[] = {"\"/", "~//", "..", "\\/", "\\u002", "\\u007"};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < size; i++) {
        g_string_append_len(text, (const char *)data + i, data[i] != 0);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (strstr(text->str, signs[i])) {
            return true;
        }
    }
    return false;
}

static void check_settings(const struct config *config) {
    pel_deck_options options = config->deck;
    options.width = 568;
    options.height = 1232;
    options.scale = config->scale;
    options.capacity = 1;
    pel_deck *deck = NULL;
    REQUIRE(pel_deck_create(&options, &deck) == PEL_OK);
    pel_deck_destroy(deck);
    REQUIRE(pel_format_bytes(config->format) > 0 && config->budget >= 0 && config->budget <= 1);
    for (size_t i = 0; i < config->launcher_count; i++) {
        const struct launcher *launcher = &config->launchers[i];
        REQUIRE(launcher->command[0] && g_utf8_validate(launcher->symbol, -1, NULL));
    }
    for (guint i = 0; i < config->start->len; i++) {
        REQUIRE(((char **)config->start->pdata[i])[0]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (may_leave_folder(data, size)) {
        return 0;
    }
    const char *path = folder_write_config(data, size);
    struct config config = {0};
    struct problem problem;
    if (config_load(&config, path, &problem)) {
        check_settings(&config);
    } else {
        REQUIRE(g_str_has_prefix(problem.text, path) && strlen(problem.text) > strlen(path) + 2);
        REQUIRE(config.scale == 0 && !config.start);
    }
    config_finish(&config);
    return 0;
}
