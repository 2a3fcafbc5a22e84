#!/usr/bin/env bash
# Checks that tools/compile-like-msvc.sh takes what MSVC has, and refuses what it lacks.
set -euo pipefail
compile=$(dirname "$0")/../../tools/compile-like-msvc.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# compiles CODE
compiles() {
    printf '%b\n' '#include <stddef.h>' "$1" >"$scratch/sample.c"
    "$compile" "$scratch/sample.c" "$scratch/sample.obj"
}

compiles '#ifdef __GNUC__\n__attribute__((cold))\n#endif\nsize_t f(int *restrict p) { return _Alignof(int) + *p; }'

while read -r code; do
    if compiles "$code" 2>/dev/null; then
        echo "MSVC would refuse: $code" >&2
        exit 1
    fi
done <<'SAMPLES'
__attribute__((cold)) void f(void) {}
int f(unsigned n) { return __builtin_clz(n); }
int f(int n) { __typeof__(n) m = n; return m; }
int f(int n) { int a[n]; return a[0] = n; }
int f(const int a[static 1]) { return a[0]; }
int f(int n) { return ({ n; }); }
int f(int n) { return n ?: 1; }
void *f(void *p) { return p + 1; }
size_t f(void) { return _Alignof(max_align_t); }
#include <stdatomic.h>\nint f(atomic_int *p) { return atomic_load(p); }
#include <pthread.h>\npthread_t thread;
#include <time.h>\nint f(struct timespec *t) { return clock_gettime(0, t); }
SAMPLES
