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

/* Known by a byte-order mark, or by the zeros round the first character, which is ASCII. */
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

/* One pass that blanks what JSON forbids, so that lines and columns stay where they were, and
 * that checks the limits before the parser spends any memory. */
struct scan {
    char *start, *at, *end;
    char *comma;   /* if it is the latest token and follows a value */
    char previous; /* the first character of the latest token */
    int depth;
    size_t values;
    struct problem *problem;
};

static bool fail_here(const struct scan *scan) {
    size_t line = 1;
    const char *line_start = scan->start;
    for (const char *at = scan->start; at < scan->at; at++) {
        if (*at == '\n') {
            line++;
            line_start = at + 1;
        }
    }
    char place[64];
    g_snprintf(place, sizeof place, "line %zu, column %ld", line,
               g_utf8_strlen(line_start, scan->at - line_start) + 1);
    return FAIL_WITHIN(scan->problem, place);
}

static bool blank_comment(struct scan *scan) {
    char *end = NULL;
    if (scan->at[1] == '/') {
        end = scan->at + strcspn(scan->at, "\r\n");
    } else {
        end = g_strstr_len(scan->at + 2, scan->end - scan->at - 2, "*/");
        if (!end) {
            problem_set(scan->problem, "this comment never ends");
            return fail_here(scan);
        }
        end += 2;
    }
    for (; scan->at < end; scan->at++) {
        *scan->at = *scan->at == '\n' ? '\n' : ' ';
    }
    return true;
}

static void skip_string(struct scan *scan) {
    scan->at++;
    while (scan->at < scan->end && *scan->at != '"') {
        scan->at += *scan->at == '\\' && scan->at + 1 < scan->end ? 2 : 1;
    }
}

static bool scan_token(struct scan *scan) {
    const char token = *scan->at;
    const bool closes = token == ']' || token == '}';
    const bool item_is_due =
        scan->previous == '[' || scan->previous == '{' || scan->previous == ',';
    if (closes && scan->comma) {
        *scan->comma = ' ';
    }
    scan->comma = token == ',' && !item_is_due ? scan->at : NULL;
    scan->previous = token;
    scan->values += item_is_due && !closes;
    scan->depth += (token == '[' || token == '{') - closes;
    if (scan->depth > MOST_DEPTH) {
        problem_set(scan->problem, "nested past the limit of %d groups deep", PEL_MAX_DEPTH);
        return fail_here(scan);
    }
    if (scan->values > MOST_VALUES) {
        problem_set(scan->problem, "the file is past the limit of %d values", MOST_VALUES);
        return fail_here(scan);
    }
    if (token == '"') {
        skip_string(scan);
    }
    scan->at += scan->at < scan->end;
    return true;
}

static bool make_strict(GString *text, struct problem *problem) {
    struct scan scan = {
        .start = text->str,
        .at = text->str,
        .end = text->str + text->len,
        .values = 1,
        .problem = problem,
    };
    bool fine = true;
    while (fine && scan.at < scan.end) {
        if (g_ascii_isspace(*scan.at)) {
            scan.at++;
        } else if (strncmp(scan.at, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0) {
            memset(scan.at, ' ', strlen(NO_BREAK_SPACE));
        } else if (scan.at[0] == '/' && (scan.at[1] == '/' || scan.at[1] == '*')) {
            fine = blank_comment(&scan);
        } else {
            fine = scan_token(&scan);
        }
    }
    return fine;
}

static json_t *parse(const GString *text, struct problem *problem) {
    json_error_t error = {0};
    json_t *json =
        json_loadb(text->str, text->len, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (!json && !error.text[0]) {
        problem_set(problem, "not enough memory");
    } else if (!json && json_error_code(&error) == json_error_null_character) {
        problem_set(problem, "line %d, column %d: text may not hold \\u0000", error.line,
                    error.column);
    } else if (!json) {
        const bool undecodable = json_error_code(&error) == json_error_invalid_utf8;
        problem_set(problem, "line %d, column %d: %s%s", error.line, error.column, error.text,
                    undecodable ? "; a scene file is JSON text, in UTF-8 or UTF-16" : "");
    }
    return json;
}

json_t *json_file_load(const char *path, struct problem *problem) {
    GString *text = g_string_new(NULL);
    json_t *json = NULL;
    if (read_file(path, text, problem) && convert_to_utf8(text, problem) &&
        make_strict(text, problem)) {
        json = parse(text, problem);
    }
    g_string_free(text, true);
    return json;
}
