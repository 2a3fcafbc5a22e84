/* Which file a name stands for, through any symbolic links, hard links and redirections. */
#ifndef APPS_FILE_IDENTITY_H
#define APPS_FILE_IDENTITY_H

/* Both return a new string, which is the same for all names of one file. */

/* For a file to read, where "-" is standard input. NULL unless it is a regular file, since nothing
 * else can be lost by writing to it. */
char *input_identity(const char *path);

/* For a file to write, which need not exist yet, where "-" is standard output. NULL for
 * /dev/null. */
char *output_identity(const char *path);

/* The name that a chain of symbolic links ends in, even if no file has it yet. */
char *follow_links(const char *path);

#endif
