#!/usr/bin/env bash
# Usage: tools/freeze-header.sh DIRECTORY
# Writes what the public headers declare as one file, DIRECTORY/MAJOR.MINOR/pellucid/pellucid.h.
set -euo pipefail
include=$(dirname "$0")/../include
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

version=$(sed -n 's/^#define PEL_VERSION_M[A-Z]* //p' "$include/pellucid/base.h" | paste -sd .)
touch "$scratch"/std{bool,def,int}.h
mkdir -p "$1/$version/pellucid"
{
    printf '%s\n' "/* The API of version $version, as it was released. Made by ./dev release-api. */" \
        '/* clang-format off */' '#include <std'{bool,def,int}'.h>'
    cc -E -P -dD -undef -nostdinc -I"$scratch" -I"$include" - <<<'#include <pellucid/pellucid.h>' |
        sed -E '/^#define (PEL_API|PELLUCID_|_)/d; /^ *$/d; s/^ (\S)/\1/'
} >"$1/$version/pellucid/pellucid.h"
