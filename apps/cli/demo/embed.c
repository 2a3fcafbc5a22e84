/* A build tool. `embed OUT.c FILE...` defines the files' bytes as embedded_files, in order. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    BYTES_PER_LINE = 24
};

static bool embed(FILE *out, const char *path, int number) {
    FILE *in = fopen(path, "rb");
    if (!in) {
        return false;
    }
    fprintf(out, "static const unsigned char file_%d[] = {", number);
    size_t count = 0;
    for (int byte = getc(in); byte != EOF; byte = getc(in)) {
        fprintf(out, "%s%d,", count++ % BYTES_PER_LINE ? "" : "\n", byte);
    }
    fputs("\n};\n", out);
    const bool whole = !ferror(in);
    return fclose(in) == 0 && whole;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("Usage: embed OUT.c FILE...\n", stderr);
        return EXIT_FAILURE;
    }
    FILE *out = fopen(argv[1], "w");
    if (!out) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    fputs("#include \"cli/demo/embedded.h\"\n", out);
    for (int i = 2; i < argc; i++) {
        if (!embed(out, argv[i], i)) {
            perror(argv[i]);
            fclose(out);
            return EXIT_FAILURE;
        }
    }
    fputs("const struct embedded_file embedded_files[] = {\n", out);
    for (int i = 2; i < argc; i++) {
        fprintf(out, "{file_%d, sizeof file_%d},\n", i, i);
    }
    fputs("};\n", out);
    const bool written = !ferror(out);
    if (fclose(out) != 0 || !written) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
