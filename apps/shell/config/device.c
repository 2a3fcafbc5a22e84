/* The keys of the configuration that run commands for the device: "keyboard", "lock", "keys",
 * "tiles" and "sliders". */
#include "reading.h"

#include "base/art.h"
#include "common/scene/keys.h"

static const struct name action_names[] = {
    {"none", ACTION_NONE},         {"deck", ACTION_DECK},         {"shade", ACTION_SHADE},
    {"launcher", ACTION_LAUNCHER}, {"keyboard", ACTION_KEYBOARD}, {"rotate", ACTION_ROTATE},
    {"lock", ACTION_LOCK},         {"sleep", ACTION_SLEEP},       {0},
};

static const struct name modifier_names[] = {
    {"Shift", MODIFIER_SHIFT},
    {"Ctrl", MODIFIER_CTRL},
    {"Alt", MODIFIER_ALT},
    {"Super", MODIFIER_SUPER},
    {0},
};

static const struct key binding_keys[] = {
    {.name = "key"},
    {.name = "command"},
    {.name = "action"},
    {.name = "locked", .kind = KEY_BOOLEAN},
    {0},
};

static const struct key tile_keys[] = {
    {.name = "name"},
    {.name = "command"},
    {.name = "symbol"},
    {.name = "confirm", .kind = KEY_BOOLEAN},
    {0},
};

static const struct key slider_keys[] = {{.name = "name"}, {.name = "set"}, {.name = "get"}, {0}};

static uint32_t modifier_named(const char *word) {
    for (const struct name *name = modifier_names; name->text; name++) {
        if (g_ascii_strcasecmp(word, name->text) == 0) {
            return name->value;
        }
    }
    return 0;
}

/* As in "Super+Shift+Return". */
static bool read_chord(const struct value *value, struct binding *binding) {
    const char *text = NULL;
    if (!value_string(value, &text)) {
        return false;
    }
    g_auto(GStrv) words = g_strsplit(text, "+", -1);
    char **word = words;
    for (; word[0] && word[1]; word++) {
        const uint32_t modifier = modifier_named(g_strstrip(*word));
        if (!modifier) {
            return REFUSE(value, "\"%.60s\" is not Shift, Ctrl, Alt or Super", *word);
        }
        binding->modifiers |= modifier;
    }
    const char *name = *word ? g_strstrip(*word) : "";
    binding->symbol = xkb_keysym_to_lower(xkb_keysym_from_name(name, XKB_KEYSYM_CASE_INSENSITIVE));
    return binding->symbol != XKB_KEY_NoSymbol ||
           REFUSE(value, "no key is called \"%.60s\"; the names are those of XKB, such as Return",
                  name);
}

static bool read_binding(struct reading *reading, const struct value *item) {
    struct config *config = reading->config;
    if (config->binding_count == MOST_CONFIGURED_BINDINGS) {
        return REFUSE(item, "there may be at most %d keys", MOST_CONFIGURED_BINDINGS);
    }
    struct binding *binding = &config->bindings[config->binding_count++];
    const struct value key = value_member(item, "key");
    const struct value command = value_member(item, "command");
    const struct value action = value_member(item, "action");
    if (!keys_read(binding_keys, item, NULL) || !read_chord(&key, binding)) {
        return false;
    }
    if (!command.json == !action.json) {
        return REFUSE(item, "a key needs either a command or an action");
    }
    binding->while_locked = json_is_true(value_member(item, "locked").json);
    return command.json ? read_command(&command, &binding->command)
                        : value_name(&action, action_names, &binding->action);
}

static bool read_text(const struct value *object, const char *name, char **out) {
    const struct value value = value_member(object, name);
    const char *text = NULL;
    if (!value_string(&value, &text)) {
        return false;
    }
    *out = g_strdup(text);
    return true;
}

static bool read_tile(struct reading *reading, const struct value *item) {
    struct config *config = reading->config;
    if (config->tile_count == MOST_TILES) {
        return REFUSE(item, "the shade holds at most %d tiles of your own", MOST_TILES);
    }
    struct tile *tile = &config->tiles[config->tile_count++];
    const struct value command = value_member(item, "command");
    if (!keys_read(tile_keys, item, NULL) || !read_text(item, "name", &tile->name) ||
        !read_command(&command, &tile->command)) {
        return false;
    }
    tile->confirm = json_is_true(value_member(item, "confirm").json);
    return !value_member(item, "symbol").json || read_text(item, "symbol", &tile->symbol);
}

static bool read_slider(struct reading *reading, const struct value *item) {
    struct config *config = reading->config;
    if (config->slider_count == MOST_SLIDERS) {
        return REFUSE(item, "the shade holds at most %d sliders", MOST_SLIDERS);
    }
    struct slider *slider = &config->sliders[config->slider_count++];
    const struct value set = value_member(item, "set");
    const struct value get = value_member(item, "get");
    if (!keys_read(slider_keys, item, NULL) || !read_text(item, "name", &slider->name) ||
        !read_command(&set, &slider->set)) {
        return false;
    }
    if (!strstr(json_string_value(set.json), SLIDER_PLACEHOLDER)) {
        return EXPECTED(&set, "a command with " SLIDER_PLACEHOLDER " where the percentage goes");
    }
    return !get.json || read_command(&get, &slider->get);
}

/* A command, or false for none. */
static bool read_program(const struct value *file, const char *name, char ***out) {
    const struct value value = value_member(file, name);
    return !value.json || json_is_false(value.json) || read_command(&value, out);
}

bool read_device(struct reading *reading, const struct value *file) {
    struct config *config = reading->config;
    if (!read_program(file, "keyboard", &config->keyboard) ||
        !read_program(file, "lock", &config->lock) ||
        !read_list(reading, file, "keys", read_binding) ||
        !read_list(reading, file, "tiles", read_tile) ||
        !read_list(reading, file, "sliders", read_slider)) {
        return false;
    }
    config->keyboard_named = config->keyboard;
    config->tiles_named = value_member(file, "tiles").json;
    config->sliders_named = value_member(file, "sliders").json;
    if (!value_member(file, "keyboard").json) {
        config->keyboard = default_keyboard();
    }
    if (!value_member(file, "lock").json) {
        config->lock = default_lock();
    }
    return true;
}

void finish_device(struct config *config) {
    g_strfreev(config->keyboard);
    g_strfreev(config->lock);
    for (size_t i = 0; i < config->binding_count; i++) {
        g_strfreev(config->bindings[i].command);
    }
    for (size_t i = 0; i < config->tile_count; i++) {
        g_free(config->tiles[i].name);
        g_free(config->tiles[i].symbol);
        g_strfreev(config->tiles[i].command);
    }
    for (size_t i = 0; i < config->slider_count; i++) {
        g_free(config->sliders[i].name);
        g_strfreev(config->sliders[i].set);
        g_strfreev(config->sliders[i].get);
    }
}

const struct binding *config_binding(const struct config *config, xkb_keysym_t symbol,
                                     uint32_t modifiers) {
    const uint32_t named = MODIFIER_SHIFT | MODIFIER_CTRL | MODIFIER_ALT | MODIFIER_SUPER;
    for (size_t i = 0; i < config->binding_count; i++) {
        const struct binding *binding = &config->bindings[i];
        if (binding->symbol == xkb_keysym_to_lower(symbol) &&
            binding->modifiers == (modifiers & named)) {
            return binding;
        }
    }
    return NULL;
}
