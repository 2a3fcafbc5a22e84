/* JSON as people save it: any Unicode encoding, with comments and trailing commas. */
#ifndef APPS_JSON_FILE_H
#define APPS_JSON_FILE_H

#include "common/problem.h"

#include <jansson.h>

/* A path of "-" is standard input. All numbers are reals. The problem does not name the file. */
json_t *json_file_load(const char *path, struct problem *problem);

#endif
