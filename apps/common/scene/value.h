/* A JSON value that knows its place, so that an error can say "line 9: nodes[3].radius". */
#ifndef APPS_VALUE_H
#define APPS_VALUE_H

#include "json_file.h"

#include "common/names.h"

/* No number in a scene file is larger than this. */
#define LARGEST_NUMBER 1e9
/* Nor is one that has to be above zero smaller than this. */
#define SMALLEST_NUMBER 1e-6

struct value {
    json_t *json;                   /* NULL for a member or an item that is not there */
    const struct value *parent;     /* NULL for the whole document */
    const char *key;                /* NULL for an item of a list */
    size_t index;                   /* among its parent's items or members */
    const struct json_place *place; /* NULL if it comes from no file, or is not there */
    struct problem *problem;
};

struct range {
    double least, greatest;
};

/* The whole document, whose faults and those of its parts go to `problem`. */
struct value value_of_file(const struct json_file *file, struct problem *problem);

/* The name is matched as name_matches does. A key that could be a note, such as "_radius", counts
 * only if the object has no other spelling of the name. */
struct value value_member(const struct value *object, const char *name);

/* These two go through an object's members in order. After the last comes one without `json`. */
struct value value_first_member(const struct value *object);
struct value value_next_member(const struct value *member);

struct value value_item(const struct value *list, size_t index);

/* For a value that is not there, the line of what should hold it. 0 for the whole document. */
uint32_t value_line(const struct value *value);

/* Puts the value's line and path before the problem. */
void value_blame(const struct value *value);
#define BLAME(value) (value_blame(value), false)
#define REFUSE(value, ...) (problem_set((value)->problem, __VA_ARGS__), BLAME(value))

/* Says "expected `wanted`, not" what is there. */
void value_expected(const struct value *value, const char *wanted);
#define EXPECTED(value, wanted) (value_expected(value, wanted), false)

/* True for PEL_OK. */
bool value_accepted(const struct value *value, pel_status status);

/* Returns false, and states no problem, unless it is a number or text such as "12" or "12px". */
bool value_as_number(const struct value *value, double *out);

bool value_number(const struct value *value, struct range range, double *out);
bool value_float(const struct value *value, struct range range, float *out);
/* A list of exactly `count` numbers. `form` shows it in errors, as in "[x, y]". */
bool value_floats(const struct value *value, size_t count, struct range range, const char *form,
                  float *out);
bool value_string(const struct value *value, const char **out);
bool value_name(const struct value *value, const struct name *table, uint32_t *out);
bool value_color(const struct value *value, pel_color *out);

#endif
