#include "names.h"

#include <pellucid/pixels.h>
#include <pellucid/quality.h>
#include <pellucid/style.h>

#include <string.h>

enum {
    LONGEST_NAME = 40
};

const struct name format_names[] = {
    {"xrgb8888", PEL_FORMAT_XRGB8888},
    {"argb8888", PEL_FORMAT_ARGB8888},
    {"xbgr8888", PEL_FORMAT_XBGR8888},
    {"abgr8888", PEL_FORMAT_ABGR8888},
    {"rgb888", PEL_FORMAT_RGB888},
    {"bgr888", PEL_FORMAT_BGR888},
    {"rgb565", PEL_FORMAT_RGB565},
    {"rgb565be", PEL_FORMAT_RGB565_BE},
    {0},
};

const struct name transform_names[] = {
    {"normal", PEL_TRANSFORM_NORMAL},
    {"90", PEL_TRANSFORM_90},
    {"180", PEL_TRANSFORM_180},
    {"270", PEL_TRANSFORM_270},
    {"flipped", PEL_TRANSFORM_FLIPPED},
    {"flipped-90", PEL_TRANSFORM_FLIPPED_90},
    {"flipped-180", PEL_TRANSFORM_FLIPPED_180},
    {"flipped-270", PEL_TRANSFORM_FLIPPED_270},
    {0},
};

const struct name filter_names[] = {
    {"smooth", PEL_FILTER_SMOOTH},
    {"nearest", PEL_FILTER_NEAREST},
    {0},
};

const struct name sampling_names[] = {
    {"adaptive", PEL_SAMPLING_ADAPTIVE},
    {"full", PEL_SAMPLING_FIXED},
    {0},
};

const struct name preset_names[] = {
    {"regular", PEL_PRESET_REGULAR},
    {"regular-dark", PEL_PRESET_REGULAR_DARK},
    {"clear", PEL_PRESET_CLEAR},
    {"chrome", PEL_PRESET_CHROME},
    {"thick", PEL_PRESET_THICK},
    {"lens", PEL_PRESET_LENS},
    {"auto", PEL_PRESET_AUTO},
    {"none", PEL_PRESET_NONE},
    {0},
};

struct plain {
    char text[LONGEST_NAME + 1];
    size_t length;
};

static bool respell_ending(struct plain *plain, const char *british, const char *american) {
    if (!g_str_has_suffix(plain->text, british)) {
        return false;
    }
    plain->length -= strlen(british);
    plain->length += g_strlcpy(plain->text + plain->length, american, strlen(british) + 1);
    return true;
}

static struct plain plain_form(const char *word) {
    struct plain plain = {0};
    for (const char *at = word; *at && plain.length < LONGEST_NAME; at++) {
        /* A leading hyphen is a sign: -90 is not 90. */
        if (*at == ' ' || *at == '_' || (*at == '-' && plain.length > 0)) {
            continue;
        }
        plain.text[plain.length++] = g_ascii_tolower(*at);
    }
    if (!respell_ending(&plain, "colour", "color")) {
        respell_ending(&plain, "centre", "center");
    }
    return plain;
}

bool name_matches(const char *known, const char *word) {
    if (g_ascii_isalpha(*word) && g_ascii_tolower(*word) != g_ascii_tolower(*known)) {
        return false;
    }
    const struct plain first = plain_form(known);
    const struct plain second = plain_form(word);
    return strcmp(first.text, second.text) == 0;
}

bool name_parse(const struct name *table, const char *word, uint32_t *out,
                struct problem *problem) {
    for (const struct name *name = table; name->text; name++) {
        if (name_matches(name->text, word)) {
            *out = name->value;
            return true;
        }
    }
    GString *choices = g_string_new(table->text);
    for (const struct name *name = table + 1; name->text; name++) {
        g_string_append(choices, name[1].text ? ", " : " or ");
        g_string_append(choices, name->text);
    }
    problem_set(problem, "expected %s, not \"%.60s\"", choices->str, word);
    g_string_free(choices, true);
    return false;
}

const char *name_of(const struct name *table, uint32_t value) {
    while (table->text && table->value != value) {
        table++;
    }
    return table->text;
}

/* Insertions, deletions, replacements, and swaps of neighbours. */
static size_t edit_distance(const struct plain *from, const struct plain *to) {
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    const char *a = from->text;
    const char *b = to->text;
    for (size_t i = 0; i <= from->length; i++) {
        for (size_t j = 0; j <= to->length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t least = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            least = MIN(least, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                least = MIN(least, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = least;
        }
    }
    return cost[from->length][to->length];
}

void suggestion_offer(struct suggestion *suggestion, const char *known) {
    const size_t most_slips = 2;
    const size_t letters_a_slip = 3;
    const size_t shortest_part = 4;
    const struct plain word = plain_form(suggestion->word + strspn(suggestion->word, "-"));
    const struct plain name = plain_form(known + strspn(known, "-"));
    size_t distance = edit_distance(&word, &name);
    if (distance > MIN(MAX(word.length, name.length) / letters_a_slip, most_slips)) {
        /* A word that ends in a whole name, as "border_radius" does, is the next best thing. */
        if (name.length < shortest_part || !g_str_has_suffix(word.text, name.text)) {
            return;
        }
        distance = most_slips + 1;
    }
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = known;
        suggestion->distance = distance;
    }
}
