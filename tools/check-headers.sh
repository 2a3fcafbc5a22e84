#!/usr/bin/env bash
# Usage: tools/check-headers.sh [COMPILER...] CLANG
# Each public header must compile alone, as C11 and as C++, and be part of pellucid.h.
set -euo pipefail
cd "$(dirname "$0")/../include"

flags=(-I. -fsyntax-only -Wall -Wextra -Wpedantic -Wundef -Werror)
for header in pellucid/*.h; do
    for compiler; do
        "$compiler" "${flags[@]}" -x c -std=c11 - <<<"#include <$header>"
        "$compiler" "${flags[@]}" -x c++ -std=c++11 - <<<"#include <$header>"
    done
    if [[ $header != pellucid/pellucid.h ]] && ! grep -qF "<$header>" pellucid/pellucid.h; then
        echo "pellucid.h does not include $header" >&2
        exit 1
    fi
done

# Padding at a struct's end would be read as a member once one is added there.
for target in x86_64-linux-gnu i386-linux-gnu armv7-linux-gnueabihf; do
    padding=$("${@: -1}" "--target=$target" -ffreestanding -I. -fsyntax-only -Wpadded -x c - 2>&1 < <(
        echo '#include <pellucid/pellucid.h>'
        sed -n 's/^typedef struct \(pel_[a-z_]*\) {/\1 a_\1;/p' pellucid/*.h
    ))
    if grep 'padding size of' <<<"$padding" >&2; then
        echo "on $target, a public struct ends with padding" >&2
        exit 1
    fi
done
