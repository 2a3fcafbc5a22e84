#include "value.h"

#include "common/literals.h"

struct value value_of_file(const struct json_file *file, struct problem *problem) {
    return (struct value){.json = file->json, .place = &file->place, .problem = problem};
}

static struct value part_of(const struct value *whole, size_t index, json_t *json) {
    const struct json_place *place = whole->place;
    return (struct value){
        .json = json,
        .parent = whole,
        .index = index,
        .place = json && place && index < place->count ? &place->parts[index] : NULL,
        .problem = whole->problem,
    };
}

static struct value member_at(const struct value *object, size_t index, void *iterator) {
    struct value member = part_of(object, index, json_object_iter_value(iterator));
    member.key = json_object_iter_key(iterator);
    return member;
}

struct value value_first_member(const struct value *object) {
    return member_at(object, 0, json_object_iter(object->json));
}

struct value value_next_member(const struct value *member) {
    const struct value *object = member->parent;
    return member_at(object, member->index + 1,
                     json_object_iter_next(object->json, json_object_key_to_iter(member->key)));
}

struct value value_member(const struct value *object, const char *name) {
    struct value found = {.parent = object, .key = name, .problem = object->problem};
    for (struct value member = value_first_member(object); member.json;
         member = value_next_member(&member)) {
        if (!name_matches(name, member.key)) {
            continue;
        }
        if (!json_key_is_note(member.key)) {
            return member;
        }
        found = found.json ? found : member;
    }
    return found;
}

struct value value_item(const struct value *list, size_t index) {
    return part_of(list, index, json_array_get(list->json, index));
}

uint32_t value_line(const struct value *value) {
    while (value && !value->place) {
        value = value->parent;
    }
    return value ? value->place->line : 0;
}

void value_blame(const struct value *value) {
    GString *path = g_string_new(NULL);
    for (const struct value *at = value; at->parent; at = at->parent) {
        char step[64];
        if (at->key) {
            g_snprintf(step, sizeof step, "%s%s", at->parent->parent ? "." : "", at->key);
        } else {
            g_snprintf(step, sizeof step, "[%zu]", at->index);
        }
        g_string_prepend(path, step);
    }
    if (path->len > 0) {
        problem_prefix(value->problem, path->str);
    }
    g_string_free(path, true);
    problem_prefix_line(value->problem, value_line(value));
}

void value_expected(const struct value *value, const char *wanted) {
    const json_t *json = value->json;
    struct problem *problem = value->problem;
    if (!json) {
        problem_set(problem, "missing; expected %s", wanted);
    } else if (json_is_string(json)) {
        problem_set(problem, "expected %s, not the text \"%.60s\"", wanted,
                    json_string_value(json));
    } else if (json_is_number(json)) {
        problem_set(problem, "expected %s, not %.10g", wanted, json_number_value(json));
    } else if (json_is_array(json)) {
        problem_set(problem, "expected %s, not a list of %zu", wanted, json_array_size(json));
    } else if (json_is_boolean(json)) {
        problem_set(problem, "expected %s, not %s", wanted, json_is_true(json) ? "true" : "false");
    } else {
        problem_set(problem, "expected %s, not %s", wanted,
                    json_is_null(json) ? "null" : "an object");
    }
    value_blame(value);
}

bool value_accepted(const struct value *value, pel_status status) {
    return status == PEL_OK || REFUSE(value, "%s", pel_status_text(status));
}

bool value_as_number(const struct value *value, double *out) {
    const char *text = json_string_value(value->json);
    *out = json_number_value(value->json);
    return text ? number_parse(text, out) : json_is_number(value->json);
}

bool value_number(const struct value *value, struct range range, double *out) {
    double number = 0;
    if (!value_as_number(value, &number)) {
        return EXPECTED(value, "a number");
    }
    if (number < range.least) {
        return REFUSE(value, "must be at least %.7g, not %.10g", range.least, number);
    }
    if (number > range.greatest) {
        return REFUSE(value, "must be at most %.7g, not %.10g", range.greatest, number);
    }
    *out = number;
    return true;
}

bool value_float(const struct value *value, struct range range, float *out) {
    double number = 0;
    if (!value_number(value, range, &number)) {
        return false;
    }
    *out = (float)number;
    return true;
}

bool value_floats(const struct value *value, size_t count, struct range range, const char *form,
                  float *out) {
    if (json_array_size(value->json) != count) {
        return EXPECTED(value, form);
    }
    for (size_t i = 0; i < count; i++) {
        const struct value item = value_item(value, i);
        if (!value_float(&item, range, &out[i])) {
            return false;
        }
    }
    return true;
}

bool value_string(const struct value *value, const char **out) {
    *out = json_string_value(value->json);
    return *out || EXPECTED(value, "text in quotes");
}

bool value_name(const struct value *value, const struct name *table, uint32_t *out) {
    /* Some names, such as a transform's 90, are easily typed without their quotes. */
    char digits[32];
    const char *word = json_string_value(value->json);
    if (json_is_number(value->json)) {
        g_snprintf(digits, sizeof digits, "%.10g", json_number_value(value->json));
        word = digits;
    }
    if (!word) {
        return EXPECTED(value, "a name in quotes");
    }
    return name_parse(table, word, out, value->problem) || BLAME(value);
}

bool value_color(const struct value *value, pel_color *out) {
    const char *text = json_is_string(value->json) ? json_string_value(value->json) : "";
    return color_parse(text, out) || EXPECTED(value, COLOR_FORMS);
}
