#include "json_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_MEBIBYTES = 16,
    MOST_BYTES = MOST_MEBIBYTES << 20,
    MOST_VALUES = 1500000,
    /* A group takes an object and a list; the innermost node's keyframes take a few more. */
    MOST_DEPTH = (2 * PEL_MAX_DEPTH) + 16,
    CHUNK_BYTES = 16384,
    MOST_QUOTED_BYTES = 20,
};

/* Text that is copied from a web page is often indented with these. */
#define NO_BREAK_SPACE "\xc2\xa0"

static bool read_stream(FILE *stream, GString *text, struct problem *problem) {
    char chunk[CHUNK_BYTES];
    while (!feof(stream)) {
        const size_t size = fread(chunk, 1, sizeof chunk, stream);
        if (ferror(stream)) {
            return FAIL(problem, "%s", g_strerror(errno));
        }
        if (text->len + size > MOST_BYTES) {
            return FAIL(problem, "the file is past the limit of %d MiB", MOST_MEBIBYTES);
        }
        g_string_append_len(text, chunk, (gssize)size);
    }
    return text->len > 0 || FAIL(problem, "the file is empty");
}

static bool read_file(const char *path, GString *text, struct problem *problem) {
    if (strcmp(path, "-") == 0) {
        return read_stream(stdin, text, problem);
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return FAIL(problem, "%s", g_strerror(errno));
    }
    const bool done = read_stream(stream, text, problem);
    (void)fclose(stream);
    return done;
}

/* Known by a byte-order mark, or by the zeros round the first character, which is ASCII. iconv
 * needs to be told the encoding, and ICU's detector takes some UTF-8 for Latin-1. */
static const char *wide_encoding(const GString *text) {
    const uint8_t *bytes = (const uint8_t *)text->str;
    if (text->len < 4) {
        return NULL;
    }
    if (bytes[1] == 0 && bytes[0] == 0) {
        return "UTF-32BE";
    }
    if (bytes[0] == 0 || memcmp(bytes, "\xfe\xff", 2) == 0) {
        return "UTF-16BE";
    }
    if (bytes[1] == 0 || memcmp(bytes, "\xff\xfe", 2) == 0) {
        return bytes[2] == 0 && bytes[3] == 0 ? "UTF-32LE" : "UTF-16LE";
    }
    return NULL;
}

static bool convert_to_utf8(GString *text, struct problem *problem) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const char *encoding = wide_encoding(text);
    if (encoding) {
        gsize size = 0;
        char *utf8 = g_convert(text->str, (gssize)text->len, "UTF-8", encoding, NULL, &size, NULL);
        if (!utf8) {
            return FAIL(problem, "the file starts as %s text, but does not go on so", encoding);
        }
        g_string_truncate(text, 0);
        g_string_append_len(text, utf8, (gssize)size);
        g_free(utf8);
    }
    if (g_str_has_prefix(text->str, byte_order_mark)) {
        g_string_erase(text, 0, sizeof byte_order_mark - 1);
    }
    return true;
}

/* Jansson knows neither comments nor trailing commas, and keeps no lines. So this one pass follows
 * the brackets and commas, and has Jansson decode each string, number and word between them. */
struct reader {
    const char *at, *end;
    const char *line_start;
    uint32_t line;
    int depth;
    size_t values;
    struct problem *problem;
};

static bool blame_position(const struct reader *reader) {
    char place[64];
    g_snprintf(place, sizeof place, "line %u, column %ld", reader->line,
               g_utf8_strlen(reader->line_start, reader->at - reader->line_start) + 1);
    return FAIL_WITHIN(reader->problem, place);
}

#define FAIL_HERE(reader, ...) (problem_set((reader)->problem, __VA_ARGS__), blame_position(reader))

static bool fail_expecting(const struct reader *reader, const char *wanted) {
    const int shown = (int)MIN(strcspn(reader->at, " \t\r\n"), MOST_QUOTED_BYTES);
    if (reader->at == reader->end) {
        return FAIL_HERE(reader, "expected %s, but the file ends", wanted);
    }
    return FAIL_HERE(reader, "expected %s near '%.*s'", wanted, shown, reader->at);
}

static void advance(struct reader *reader, const char *to) {
    for (; reader->at < to; reader->at++) {
        if (reader->at[0] == '\n' || (reader->at[0] == '\r' && reader->at[1] != '\n')) {
            reader->line++;
            reader->line_start = reader->at + 1;
        }
    }
}

static bool is_at(const struct reader *reader, const char *mark) {
    return strncmp(reader->at, mark, strlen(mark)) == 0;
}

/* Passes spaces and comments. */
static bool skip_blanks(struct reader *reader) {
    for (;;) {
        const char *at = reader->at;
        if (g_ascii_isspace(*at)) {
            advance(reader, at + 1);
        } else if (is_at(reader, NO_BREAK_SPACE)) {
            advance(reader, at + strlen(NO_BREAK_SPACE));
        } else if (is_at(reader, "//")) {
            advance(reader, at + strcspn(at, "\r\n"));
        } else if (is_at(reader, "/*")) {
            const char *close = g_strstr_len(at + 2, reader->end - at - 2, "*/");
            if (!close) {
                return FAIL_HERE(reader, "this comment never ends");
            }
            advance(reader, close + 2);
        } else {
            return true;
        }
    }
}

/* Passes the next character, if it is this one. */
static bool take(struct reader *reader, char mark) {
    const bool found = *reader->at == mark;
    reader->at += found;
    return found;
}

static bool read_scalar(struct reader *reader, json_t **out) {
    const size_t flags = JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL;
    json_error_t error = {0};
    *out = json_loadb(reader->at, (size_t)(reader->end - reader->at), flags, &error);
    if (*out) {
        reader->at += error.position;
        return true;
    }
    if (!error.text[0]) {
        return FAIL(reader->problem, "not enough memory");
    }
    switch (json_error_code(&error)) {
    case json_error_null_character:
        return FAIL_HERE(reader, "text may not hold \\u0000");
    case json_error_invalid_utf8:
        return FAIL_HERE(reader, "%s; save the file as UTF-8", error.text);
    default:
        return FAIL_HERE(reader, "%s", error.text);
    }
}

static void place_finish(struct json_place *place) {
    for (uint32_t i = 0; i < place->count; i++) {
        place_finish(&place->parts[i]);
    }
    g_free(place->parts);
    *place = (struct json_place){0};
}

/* Room is made for twice as many parts whenever their count is a power of two. */
static struct json_place *add_part(struct json_place *place, uint32_t line) {
    if ((place->count & (place->count - 1)) == 0) {
        place->parts = g_renew(struct json_place, place->parts, MAX(2 * place->count, 1));
    }
    place->parts[place->count] = (struct json_place){.line = line};
    return &place->parts[place->count++];
}

/* What it leaves in `out` and `place` is the caller's, even after a failure. */
static bool read_value(struct reader *reader, json_t **out, struct json_place *place);

static bool read_item(struct reader *reader, json_t *list, struct json_place *place) {
    json_t *item = NULL;
    if (!read_value(reader, &item, add_part(place, reader->line))) {
        json_decref(item);
        return false;
    }
    return json_array_append_new(list, item) == 0 || FAIL(reader->problem, "not enough memory");
}

static bool read_member(struct reader *reader, json_t *object, struct json_place *place) {
    const struct reader at_key = *reader;
    json_auto_t *key = NULL;
    json_auto_t *member = NULL;
    if (*reader->at != '"') {
        return fail_expecting(reader, "a key in double quotes");
    }
    if (!read_scalar(reader, &key) || !skip_blanks(reader)) {
        return false;
    }
    if (!take(reader, ':')) {
        return fail_expecting(reader, "':'");
    }
    if (!read_value(reader, &member, add_part(place, at_key.line))) {
        return false;
    }
    const char *name = json_string_value(key);
    if (json_object_get(object, name)) {
        place_finish(&place->parts[--place->count]);
        return json_key_is_note(name) || FAIL_HERE(&at_key, "duplicate key \"%.60s\"", name);
    }
    return json_object_set(object, name, member) == 0 || FAIL(reader->problem, "not enough memory");
}

/* Reads what follows the opening bracket of a list or an object. */
static bool read_parts(struct reader *reader, json_t *whole, struct json_place *place) {
    const bool is_list = json_is_array(whole);
    const char close = is_list ? ']' : '}';
    while (skip_blanks(reader)) {
        if (take(reader, close)) {
            return true;
        }
        if (!(is_list ? read_item : read_member)(reader, whole, place) || !skip_blanks(reader)) {
            return false;
        }
        if (!take(reader, ',') && *reader->at != close) {
            return fail_expecting(reader, is_list ? "',' or ']'" : "',' or '}'");
        }
    }
    return false;
}

static bool read_value(struct reader *reader, json_t **out, struct json_place *place) {
    if (!skip_blanks(reader)) {
        return false;
    }
    if (++reader->values > MOST_VALUES) {
        return FAIL_HERE(reader, "the file is past the limit of %d values", MOST_VALUES);
    }
    if (*reader->at != '[' && *reader->at != '{') {
        return read_scalar(reader, out);
    }
    if (reader->depth == MOST_DEPTH) {
        return FAIL_HERE(reader, "nested past the limit of %d groups deep", PEL_MAX_DEPTH);
    }
    *out = *reader->at++ == '[' ? json_array() : json_object();
    reader->depth++;
    const bool done =
        *out ? read_parts(reader, *out, place) : FAIL(reader->problem, "not enough memory");
    reader->depth--;
    return done;
}

bool json_file_load(struct json_file *file, const char *path, struct problem *problem) {
    *file = (struct json_file){0};
    g_autoptr(GString) text = g_string_new(NULL);
    if (!read_file(path, text, problem) || !convert_to_utf8(text, problem)) {
        return false;
    }
    struct reader reader = {
        .at = text->str,
        .end = text->str + text->len,
        .line_start = text->str,
        .line = 1,
        .problem = problem,
    };
    return read_value(&reader, &file->json, &file->place) && skip_blanks(&reader) &&
           (reader.at == reader.end || fail_expecting(&reader, "the end of the file"));
}

void json_file_finish(struct json_file *file) {
    json_decref(g_steal_pointer(&file->json));
    place_finish(&file->place);
}

bool json_key_is_note(const char *key) {
    return key[0] == '_' || strcmp(key, "$schema") == 0;
}
