/* Every option. Parsing, --help and the shells' completion all read this table. */
#ifndef CLI_OPTION_TABLE_H
#define CLI_OPTION_TABLE_H

#include "options.h"

enum {
    MOST_CHOICES = 16,
    LARGEST_LENGTH = 1000000000
};

/* Sets of commands. */
enum {
    RUNS = COMMAND_RENDER | COMMAND_BENCH,
    LOADS = RUNS | COMMAND_VIEW,
    SHOWS = COMMAND_VIEW | COMMAND_DEMO,
    PLAYS = LOADS | COMMAND_VS,
    DRAWS = PLAYS | COMMAND_DEMO,
    PHOTOS = COMMAND_BLUR | COMMAND_GLASS,
    COMPUTES = DRAWS | PHOTOS,
    WRITES = COMMAND_RENDER | PHOTOS,
    READS = PLAYS | PHOTOS,
};

enum option_kind {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_PATH,
    OPTION_REAL,
    OPTION_COUNT,
    OPTION_NAME,
    OPTION_ISA,
    OPTION_SAMPLING,
    OPTION_RECT,
    OPTION_COLOR,
};

struct option_spec {
    const char *name, *operand, *help;
    unsigned commands;
    enum option_kind kind;
    size_t offset; /* in struct options */
    double least, greatest;
    const struct name *names;
    const char *short_name;
};

/* Ends with a NULL name. */
extern const struct option_spec option_table[];

/* By its long or short name. NULL if the command has none such. */
const struct option_spec *option_named(enum command command, const char *name);

/* The names that an option takes, as a table, which may be empty. */
void option_choices(const struct option_spec *option, struct name choices[MOST_CHOICES + 1]);

void options_describe(enum command command, GString *text);

#endif
