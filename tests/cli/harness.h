/* Runs the command as a user does, each test in an empty folder of its own. */
#ifndef TESTS_CLI_HARNESS_H
#define TESTS_CLI_HARNESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <jansson.h>

/* Whatever these functions return lives until the test ends. */

int folder_enter(void **state);
int folder_leave(void **state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, folder_enter, folder_leave)

/* Has a block from g_malloc freed when the test ends. */
void *keep(void *memory);

struct outcome {
    int status;
    const char *out, *error;
};

/* A line for /bin/sh, in which `pellucid` is the program under test. */
struct outcome shell(const char *line);

/* The line must succeed with nothing on standard error. Returns its standard output. */
const char *expect_success(const char *line);

/* The line must end with this status, and one line on standard error that holds `words`. */
void expect_error(const char *line, int status, const char *words);

/* Rendering scene.json must fail so, and leave every file as it was. */
void expect_refusal(const char *words);

struct bytes {
    const uint8_t *data;
    size_t size;
};

struct bytes read_file(const char *path);
void write_file(const char *path, const void *data, size_t size);
void assert_same_bytes(struct bytes a, struct bytes b);
bool differ(struct bytes a, struct bytes b);
size_t count_files(void);

json_t *parse_json(const char *text);
/* The lines of a --stats file, as an array. */
json_t *read_stats(const char *path);
/* What is at a path such as "cpu_ns.total" or "2.damage_px", or NULL. */
const json_t *json_at(const json_t *json, const char *path);
/* These two fail the test if it is not there. */
const char *text_at(const json_t *json, const char *path);
double number_at(const json_t *json, const char *path);

/* Single quotes stand for double ones. */
void write_document(const char *text);

/* Writes scene.json, of SCENE_WIDTH by SCENE_HEIGHT, with these nodes. */
enum {
    SCENE_WIDTH = 40,
    SCENE_HEIGHT = 30,
    FRAME_BYTES = SCENE_WIDTH * SCENE_HEIGHT * 4
};
void write_scene(const char *nodes);

/* The raw frames of scene.json. Their statistics are left in stats.jsonl. */
struct bytes render(const char *options);
/* write_scene, then render. */
struct bytes draw(const char *nodes, const char *options);

/* 0xRRGGBB in an XRGB8888 frame of the usual size. Rows past the last run into the next frame. */
uint32_t color_at(struct bytes frames, size_t x, size_t y);
void assert_color_near(uint32_t seen, uint32_t wanted, int tolerance);

#endif
