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

const struct key *key_named(const struct key *table, const char *name) {
    const struct key *key = settle(table);
    while (key && !name_matches(key->name, name)) {
        key = settle(key + 1);
    }
    return key;
}

void key_refuse_unknown(const struct key *table, const char *name, const struct value *place) {
    struct suggestion suggestion = {.word = name};
    g_autoptr(GString) known = g_string_new(NULL);
    for (const struct key *key = settle(table); key; key = settle(key + 1)) {
        suggestion_offer(&suggestion, key->name);
        g_string_append_printf(known, "%s%s", known->len > 0 ? ", " : "", key->name);
    }
    if (suggestion.nearest) {
        problem_set(place->problem, "unknown key \"%.60s\"; did you mean \"%s\"?", name,
                    suggestion.nearest);
    } else {
        problem_set(place->problem, "unknown key \"%.60s\"; the keys here are %s", name,
                    known->str);
    }
    value_blame(place);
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
    double number = 0;
    if (!value_as_number(value, &number)) {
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

static bool read_member(const struct key *table, const struct value *member,
                        struct element *element) {
    const struct key *key = key_named(table, member->key);
    if (!key) {
        key_refuse_unknown(table, member->key, member);
        return false;
    }
    const struct value first = value_member(member->parent, key->name);
    if (first.key != member->key) {
        return REFUSE(member, "given twice, also as \"%.60s\"", first.key);
    }
    return key_read(key, member, element);
}

/* Names ignore underscores, so "_radius" is no note but the radius, if the object has no other. */
static bool read_underscored(const struct key *table, const struct value *object,
                             struct element *element) {
    for (const struct key *key = settle(table); key; key = settle(key + 1)) {
        const struct value member = value_member(object, key->name);
        if (member.json && json_key_is_note(member.key) && !key_read(key, &member, element)) {
            return false;
        }
    }
    return true;
}

bool keys_read(const struct key *table, const struct value *object, struct element *element) {
    if (!json_is_object(object->json)) {
        return EXPECTED(object, "an object");
    }
    bool has_notes = false;
    for (struct value member = value_first_member(object); member.json;
         member = value_next_member(&member)) {
        if (json_key_is_note(member.key)) {
            has_notes = true;
        } else if (!read_member(table, &member, element)) {
            return false;
        }
    }
    return !has_notes || read_underscored(table, object, element);
}
