/* Jansson keeps no lines for its values, so a blamed path such as dock[2].name is looked up again
 * in the text. */
#include "config.h"

#include <string.h>

struct search {
    GScanner *scanner;
    GString *path;
    const char *message;
    int line; /* of the deepest value so far that the message's path leads through */
};

static void visit_value(struct search *search);

static void visit_children(struct search *search, bool is_list) {
    GScanner *scanner = search->scanner;
    const size_t length = search->path->len;
    const GTokenType end = is_list ? G_TOKEN_RIGHT_BRACE : G_TOKEN_RIGHT_CURLY;
    size_t index = 0;
    for (GTokenType token = g_scanner_get_next_token(scanner); token != end && token != G_TOKEN_EOF;
         token = g_scanner_get_next_token(scanner)) {
        if (token == G_TOKEN_COMMA) {
            index++;
        } else if (is_list) {
            g_string_append_printf(search->path, "[%zu]", index);
            visit_value(search);
        } else if (token == G_TOKEN_STRING) {
            g_string_append_printf(search->path, "%s%s", length ? "." : "",
                                   scanner->value.v_string);
            g_scanner_get_next_token(scanner);
            g_scanner_get_next_token(scanner);
            visit_value(search);
        }
        g_string_truncate(search->path, length);
    }
}

static void visit_value(struct search *search) {
    const GString *path = search->path;
    const GTokenType token = search->scanner->token;
    if (path->len > 0 && g_str_has_prefix(search->message, path->str) &&
        strchr(":.[", search->message[path->len])) {
        search->line = (int)search->scanner->line;
    }
    if (token == G_TOKEN_LEFT_BRACE || token == G_TOKEN_LEFT_CURLY) {
        visit_children(search, token == G_TOKEN_LEFT_BRACE);
    }
}

int config_line_of(const char *path, const struct problem *problem) {
    static char line_comment[] = "/\n";
    g_autofree char *text = NULL;
    size_t size = 0;
    if (g_str_has_prefix(problem->text, "line ") || !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &text, &size, NULL)) {
        return 0;
    }
    struct search search = {g_scanner_new(NULL), g_string_new(NULL), problem->text, 0};
    search.scanner->config->cpair_comment_single = line_comment;
    g_scanner_input_text(search.scanner, text, (guint)size);
    while (g_scanner_get_next_token(search.scanner) != G_TOKEN_EOF) {
        visit_value(&search);
    }
    g_scanner_destroy(search.scanner);
    g_string_free(search.path, true);
    return search.line;
}
