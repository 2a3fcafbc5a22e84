#include "keys.h"

#include <math.h>

const struct range length_range = {0, LARGEST_NUMBER};
const struct range positive_range = {SMALLEST_NUMBER, LARGEST_NUMBER};
const struct range share_range = {0, 1};

/* Steps over the end of a table into its continuation. NULL after the last key. */
static const struct key *settle(const struct key *key) {
    while (key && !key->name) {
        key = key->members;
    }
    return key;
}

const struct key *key_find(const struct key *table, const char *name, const struct value *place) {
    for (const struct key *key = settle(table); key; key = settle(key + 1)) {
        if (name_matches(key->name, name)) {
            return key;
        }
    }
    struct suggestion suggestion = {.word = name};
    for (const struct key *key = settle(table); key; key = settle(key + 1)) {
        suggestion_offer(&suggestion, key->name);
    }
    problem_set(place->problem, "unknown key \"%.60s\"; did you mean \"%s\"?", name,
                suggestion.nearest);
    value_blame(place);
    return NULL;
}

struct range key_range(const struct key *key) {
    float least = -INFINITY;
    float greatest = INFINITY;
    if (key->range) {
        return *key->range;
    }
    if (key->kind == KEY_COLOR) {
        return share_range;
    }
    if (key->style_key) {
        pel_style_key_range(key->style_key, &least, &greatest);
    }
    return (struct range){fmax(least, -LARGEST_NUMBER), fmin(greatest, LARGEST_NUMBER)};
}

static bool parse_corners(const struct value *value, struct range range, float *corners) {
    if (!json_is_number(value->json)) {
        return value_floats(value, 4, range, "a number, or a list of four", corners);
    }
    const bool done = value_float(value, range, corners);
    for (size_t i = 1; i < 4; i++) {
        corners[i] = corners[0];
    }
    return done;
}

bool key_parse(const struct key *key, const struct value *value, struct setting *out) {
    const struct range range = key_range(key);
    *out = (struct setting){.key = key};
    switch (key->kind) {
    case KEY_BOOLEAN:
        out->choice = json_is_true(value->json);
        return json_is_boolean(value->json) || EXPECTED(value, "true or false");
    case KEY_NAME:
        return value_name(value, key->names, &out->choice);
    case KEY_NUMBER:
        return value_float(value, range, &out->number);
    case KEY_POINT:
        return value_floats(value, 2, range, "[x, y]", out->numbers);
    case KEY_RECT:
        return value_floats(value, 4, range, "[x, y, width, height]", out->numbers);
    case KEY_CORNERS:
        return parse_corners(value, range, out->numbers);
    case KEY_COLOR:
        return value_color(value, &out->color);
    case KEY_OTHER:
    case KEY_OBJECT:
        break;
    }
    return true;
}

static bool key_read(const struct key *key, const struct value *value, struct element *element) {
    if (key->read) {
        return key->read(element, value);
    }
    if (key->kind == KEY_OBJECT) {
        return keys_read(key->members, value, element);
    }
    struct setting setting;
    return key_parse(key, value, &setting) &&
           (!key->apply || value_accepted(value, key->apply(element, setting)));
}

bool keys_read(const struct key *table, const struct value *object, struct element *element) {
    if (!json_is_object(object->json)) {
        return EXPECTED(object, "an object");
    }
    for (void *at = json_object_iter(object->json); at;
         at = json_object_iter_next(object->json, at)) {
        const struct value member = value_member_at(object, at);
        const struct key *key = key_find(table, member.key, &member);
        if (!key) {
            return false;
        }
        const struct value first = value_member(object, key->name);
        if (first.key != member.key) {
            return REFUSE(&member, "given twice, also as \"%.60s\"", first.key);
        }
        if (!key_read(key, &member, element)) {
            return false;
        }
    }
    return true;
}
