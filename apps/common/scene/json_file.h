/* JSON as people save it: any Unicode encoding, with comments and trailing commas. Each value
 * keeps the line that it came from. */
#ifndef APPS_JSON_FILE_H
#define APPS_JSON_FILE_H

#include "common/problem.h"

#include <jansson.h>

/* Where a value stands in its file. Places form a tree of the same shape as the values. */
struct json_place {
    uint32_t line;            /* from 1; a member of an object stands where its key does */
    uint32_t count;           /* of its parts */
    struct json_place *parts; /* the items of a list or the members of an object, in order */
};

struct json_file {
    json_t *json; /* all its numbers are reals */
    struct json_place place;
};

/* A path of "-" is standard input. The problem does not name the file. Finish the file even if
 * this fails. */
bool json_file_load(struct json_file *file, const char *path, struct problem *problem);
void json_file_finish(struct json_file *file);

/* Whether a key is there for people or for editors: "$schema", or one that begins with "_". */
bool json_key_is_note(const char *key);

#endif
