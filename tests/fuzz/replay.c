/* Stands in for libFuzzer: gives a target each file of the folders that are named. */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fuzz.h"

static bool replay(int folder, const char *name) {
    struct stat status;
    int file = openat(folder, name, O_RDONLY);
    REQUIRE(file >= 0 && fstat(file, &status) == 0);
    bool regular = S_ISREG(status.st_mode);
    if (regular) {
        size_t size = (size_t)status.st_size;
        uint8_t *data = malloc(size > 0 ? size : 1);
        REQUIRE(data && read(file, data, size) == status.st_size);
        fprintf(stderr, "%s\n", name);
        LLVMFuzzerTestOneInput(data, size);
        free(data);
    }
    close(file);
    return regular;
}

int main(int count, char **arguments) {
    size_t inputs = 0;
    for (int i = 1; i < count; i++) {
        DIR *folder = opendir(arguments[i]);
        int descriptor = folder ? dirfd(folder) : -1;
        REQUIRE(descriptor >= 0);
        for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
            inputs += replay(descriptor, entry->d_name);
        }
        closedir(folder);
    }
    REQUIRE(inputs > 0);
    return 0;
}
