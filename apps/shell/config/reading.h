/* What the files of this folder share. */
#ifndef SHELL_CONFIG_READING_H
#define SHELL_CONFIG_READING_H

#include "common/scene/value.h"
#include "config.h"

struct reading {
    struct config *config;
    const char *folder; /* that relative paths start from */
    GHashTable *names;  /* the set being filled */
};

/* config.c */

/* Reads each item of the member with this name, if there is one. */
bool read_list(struct reading *reading, const struct value *file, const char *name,
               bool (*read_item)(struct reading *, const struct value *));
bool read_command(const struct value *value, char ***out);

/* device.c */

bool read_device(struct reading *reading, const struct value *file);
void finish_device(struct config *config);

/* defaults.c: for keys that the file leaves out. A command is NULL if none is installed. */

void default_launchers(struct config *config);
char **default_keyboard(void);
char **default_lock(void);

#endif
