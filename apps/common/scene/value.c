#include "value.h"

struct value value_member_at(const struct value *object, void *iterator) {
    return (struct value){
        .json = json_object_iter_value(iterator),
        .parent = object,
        .key = json_object_iter_key(iterator),
        .problem = object->problem,
    };
}

struct value value_member(const struct value *object, const char *name) {
    for (void *at = json_object_iter(object->json); at;
         at = json_object_iter_next(object->json, at)) {
        if (name_matches(name, json_object_iter_key(at))) {
            return value_member_at(object, at);
        }
    }
    return (struct value){.parent = object, .key = name, .problem = object->problem};
}

struct value value_item(const struct value *list, size_t index) {
    return (struct value){
        .json = json_array_get(list->json, index),
        .parent = list,
        .index = index,
        .problem = list->problem,
    };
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

bool value_number(const struct value *value, struct range range, double *out) {
    if (!json_is_number(value->json)) {
        return EXPECTED(value, "a number");
    }
    const double number = json_number_value(value->json);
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
    return (text[0] == '#' && color_parse(text + 1, out)) || EXPECTED(value, COLOR_FORMS);
}
