/* Tables of keys. One entry makes a key readable, suggestible and, if it is numeric, animatable. */
#ifndef APPS_KEYS_H
#define APPS_KEYS_H

#include "value.h"

#include <pellucid/style.h>
#include <pellucid/theme.h>

struct element;
struct key;

enum key_kind {
    KEY_OTHER, /* taken by the key's `read`; without one, by whoever reads the enclosing object */
    KEY_OBJECT,
    KEY_BOOLEAN,
    KEY_NAME,
    /* These can be animated. */
    KEY_NUMBER,
    KEY_POINT,
    KEY_RECT,
    KEY_CORNERS,
    KEY_COLOR,
};

enum {
    SETTING_NUMBERS = 4
};

/* A key's value, in the member that suits its kind. */
struct setting {
    const struct key *key;
    union {
        float numbers[SETTING_NUMBERS];
        float number;
        uint32_t choice; /* a name's value, or a boolean */
        pel_point point;
        pel_rect rect;
        pel_color color;
    };
};

struct key {
    const char *name; /* NULL ends a table, which then goes on with that entry's `members` */
    enum key_kind kind;
    pel_style_key style_key; /* for a parameter of a style, whose range the library knows */
    pel_theme_key theme_key;
    const struct range *range; /* NULL for any number */
    const struct name *names;
    const struct key *members;
    pel_status (*apply)(struct element *element, struct setting setting);
    bool (*read)(struct element *element, const struct value *value);
};

extern const struct range length_range, positive_range, share_range;

/* NULL if the table has no such key. */
const struct key *key_named(const struct key *table, const char *name);

/* States a problem at `place`, which suggests a key that is near the name, or else lists them. */
void key_refuse_unknown(const struct key *table, const char *name, const struct value *place);

struct range key_range(const struct key *key);
bool key_parse(const struct key *key, const struct value *value, struct setting *out);

/* Reads every member of an object into the element, but for its notes. */
bool keys_read(const struct key *table, const struct value *object, struct element *element);

#endif
