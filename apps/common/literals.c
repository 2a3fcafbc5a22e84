#include "literals.h"

#include <pango/pango.h>
#include <string.h>

static const char *skip_spaces(const char *text) {
    while (*text && g_unichar_isspace(g_utf8_get_char_validated(text, -1))) {
        text = g_utf8_next_char(text);
    }
    return text;
}

/* Returns what follows the decimal, or NULL if the text does not start with one. */
static const char *read_decimal(const char *text, double *out) {
    char *end = NULL;
    *out = g_ascii_strtod(text, &end);
    /* strtod also takes hexadecimal, "inf" and "nan". */
    const bool is_decimal = end > text && end <= text + strspn(text, "+-.0123456789eE");
    return is_decimal ? end : NULL;
}

bool number_parse(const char *text, double *out) {
    const char *rest = read_decimal(skip_spaces(text), out);
    if (!rest) {
        return false;
    }
    rest = skip_spaces(rest);
    if (g_ascii_strncasecmp(rest, "px", strlen("px")) == 0) {
        rest = skip_spaces(rest + strlen("px"));
    }
    return *rest == '\0';
}

bool color_parse_hex(const char *digits, pel_color *out) {
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    const size_t width = length > 4 ? 2 : 1;
    const size_t count = length / width;
    if (count < 3 || count > 4 || length % width != 0 || digits[length] != '\0') {
        return false;
    }
    float channels[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < count; i++) {
        const char *first = digits + (i * width);
        const int high = g_ascii_xdigit_value(first[0]);
        const int low = g_ascii_xdigit_value(first[width - 1]);
        channels[i] = (float)((high * 16) + low) / UINT8_MAX;
    }
    *out = (pel_color){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

/* What follows "rgb(": "255, 0, 0)", "255, 0, 0, 0.5)" or "100% 0% 0% / 50%)". CSS would clamp a
 * value that is out of range, but an alpha of 128 is surely not meant to be opaque. */
static bool parse_channels(const char *text, pel_color *out) {
    float channels[4] = {0, 0, 0, 1};
    size_t count = 0;
    for (; count < 4 && *text != ')'; count++) {
        if (count > 0 && (*text == ',' || (*text == '/' && count == 3))) {
            text++;
        }
        double number = 0;
        text = read_decimal(skip_spaces(text), &number);
        if (!text) {
            return false;
        }
        const bool is_percentage = *text == '%';
        const double usual_whole = count == 3 ? 1 : UINT8_MAX;
        const double share = number / (is_percentage ? 100 : usual_whole);
        if (share < 0 || share > 1) {
            return false;
        }
        channels[count] = (float)share;
        text = skip_spaces(text + is_percentage);
    }
    *out = (pel_color){channels[0], channels[1], channels[2], channels[3]};
    return count >= 3 && strcmp(text, ")") == 0;
}

bool color_parse(const char *text, pel_color *out) {
    g_autofree char *word = g_strchomp(g_ascii_strdown(skip_spaces(text), -1));
    if (word[0] == '#') {
        return color_parse_hex(word + 1, out);
    }
    if (g_str_has_prefix(word, "rgb(") || g_str_has_prefix(word, "rgba(")) {
        return parse_channels(word + strcspn(word, "(") + 1, out);
    }
    if (g_str_equal(word, "transparent")) {
        *out = (pel_color){0};
        return true;
    }
    PangoColor named;
    if (!pango_color_parse(&named, word)) {
        return false;
    }
    *out = (pel_color){(float)named.red / UINT16_MAX, (float)named.green / UINT16_MAX,
                       (float)named.blue / UINT16_MAX, 1};
    return true;
}
