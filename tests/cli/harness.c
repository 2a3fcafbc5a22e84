#include "harness.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static char *folder;
static GPtrArray *kept_memory;
static json_t *kept_json;

int folder_enter(void **state) {
    (void)state;
    kept_memory = g_ptr_array_new_with_free_func(g_free);
    kept_json = json_array();
    folder = keep(g_dir_make_tmp("pellucid-test-XXXXXX", NULL));
    return folder ? g_chdir(folder) : -1;
}

static void remove_tree(const char *path) {
    GDir *dir = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    if (dir) {
        for (const char *name = g_dir_read_name(dir); name; name = g_dir_read_name(dir)) {
            remove_tree(keep(g_build_filename(path, name, NULL)));
        }
        g_dir_close(dir);
    }
    g_remove(path);
}

int folder_leave(void **state) {
    (void)state;
    const int status = g_chdir("/");
    remove_tree(folder);
    g_ptr_array_unref(kept_memory);
    json_decref(kept_json);
    return status;
}

void *keep(void *memory) {
    g_ptr_array_add(kept_memory, memory);
    return memory;
}

struct outcome shell(const char *line) {
    char program[] = "/bin/sh";
    char flag[] = "-c";
    char *script = keep(g_strconcat("pellucid() { \"${PELLUCID:?}\" \"$@\"; }\n", line, NULL));
    char *words[] = {program, flag, script, NULL};
    char *out = NULL;
    char *error = NULL;
    int status = 0;
    assert_true(g_spawn_sync(NULL, words, NULL, 0, NULL, NULL, &out, &error, &status, NULL));
    return (struct outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -1, keep(out), keep(error)};
}

const char *expect_success(const char *line) {
    const struct outcome outcome = shell(line);
    if (outcome.status != 0 || *outcome.error) {
        fail_msg("`%s` ended with %d: %s", line, outcome.status, outcome.error);
    }
    return outcome.out;
}

void expect_error(const char *line, int status, const char *words) {
    const struct outcome outcome = shell(line);
    const char *newline = strchr(outcome.error, '\n');
    if (outcome.status != status || !newline || newline[1] || !strstr(outcome.error, words)) {
        fail_msg("`%s` should end with %d and one line holding <%s>, not with %d: %s", line, status,
                 words, outcome.status, outcome.error);
    }
}

void expect_refusal(const char *words) {
    write_file("out.png", "kept", 4);
    const size_t files = count_files();
    expect_error("pellucid render scene.json -o out.png --stats stats.jsonl", 1, words);
    assert_string_equal((const char *)read_file("out.png").data, "kept");
    assert_int_equal(count_files(), files);
}

struct bytes read_file(const char *path) {
    char *data = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &data, &size, NULL)) {
        fail_msg("cannot read %s", path);
    }
    return (struct bytes){keep(data), size};
}

void write_file(const char *path, const void *data, size_t size) {
    assert_true(g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                         0644, NULL));
}

void assert_same_bytes(struct bytes a, struct bytes b) {
    assert_int_equal(a.size, b.size);
    assert_false(differ(a, b));
}

bool differ(struct bytes a, struct bytes b) {
    return a.size != b.size || memcmp(a.data, b.data, a.size) != 0;
}

size_t count_files(void) {
    GDir *dir = g_dir_open(".", 0, NULL);
    size_t count = 0;
    while (g_dir_read_name(dir)) {
        count++;
    }
    g_dir_close(dir);
    return count;
}

json_t *parse_json(const char *text) {
    json_t *json = json_loads(text, 0, NULL);
    if (!json) {
        fail_msg("not JSON: %s", text);
    }
    json_array_append_new(kept_json, json);
    return json;
}

json_t *read_stats(const char *path) {
    char *lines = g_strchomp(keep(g_strdup((const char *)read_file(path).data)));
    return parse_json(keep(g_strconcat("[", g_strdelimit(lines, "\n", ','), "]", NULL)));
}

const json_t *json_at(const json_t *json, const char *path) {
    char **steps = g_strsplit(path, ".", -1);
    for (char **step = steps; *step; step++) {
        json = json_is_array(json) ? json_array_get(json, strtoul(*step, NULL, 10))
                                   : json_object_get(json, *step);
    }
    g_strfreev(steps);
    return json;
}

const char *text_at(const json_t *json, const char *path) {
    const char *text = json_string_value(json_at(json, path));
    if (!text) {
        fail_msg("no text at %s", path);
    }
    return text;
}

double number_at(const json_t *json, const char *path) {
    json = json_at(json, path);
    if (!json_is_number(json)) {
        fail_msg("no number at %s", path);
    }
    return json_number_value(json);
}

void write_document(const char *text) {
    write_file("scene.json", g_strdelimit(keep(g_strdup(text)), "'", '"'), strlen(text));
}

void write_scene(const char *nodes) {
    write_document(keep(g_strdup_printf("{'version': 1, 'size': [%d, %d], 'nodes': [%s]}",
                                        SCENE_WIDTH, SCENE_HEIGHT, nodes)));
}

struct bytes render(const char *options) {
    const char *command = "pellucid render scene.json -o frames.raw --stats stats.jsonl ";
    expect_success(keep(g_strconcat(command, options, NULL)));
    return read_file("frames.raw");
}

struct bytes draw(const char *nodes, const char *options) {
    write_scene(nodes);
    return render(options);
}

uint32_t color_at(struct bytes frames, size_t x, size_t y) {
    const size_t at = (y * SCENE_WIDTH + x) * 4;
    assert_true(at < frames.size);
    const uint8_t *pixel = frames.data + at;
    return (uint32_t)pixel[2] << 16U | (uint32_t)pixel[1] << 8U | pixel[0];
}

void assert_color_near(uint32_t seen, uint32_t wanted, int tolerance) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
        if (abs((uint8_t)(seen >> shift) - (uint8_t)(wanted >> shift)) > tolerance) {
            fail_msg("%06x is not within %d of %06x", seen, tolerance, wanted);
        }
    }
}
