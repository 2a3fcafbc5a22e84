#!/usr/bin/env bash
# Usage: tools/abi.sh store|check TREE RECORD_DIRECTORY [LIBRARY]
# Stores the ABI that a tree's headers and version script declare, or checks that it has only grown
# since: by functions, constants, and members at the end of a struct that has `struct_size`.
# LIBRARY, a built one, must then also have the recorded name, symbols and versions.
set -euo pipefail
export LC_ALL=C
tree=$2 record=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

preprocess() {
    cc -E -P -I"$tree/include" "$@" - <<<'#include <pellucid/pellucid.h>'
}

# Types are read from a library of empty functions, where the handles are as opaque as they are to a
# program. In the real one, abidw finds their insides.
preprocess >"$scratch/declared.c"
awk '/visibility\("default"\)/ { open = 1 } open && sub(/;$/, " {}") { open = 0 } 1' \
    "$scratch/declared.c" >"$scratch/pellucid.c"
major=$(preprocess -dM | sed -n 's/^#define PEL_VERSION_MAJOR //p')
cc -w -g -shared -fPIC -nostdlib "-fdebug-prefix-map=$scratch=." "-Wl,-soname,libpellucid.so.$major" \
    "-Wl,--version-script=$tree/src/pellucid.map" -o "$scratch/library.so" "$scratch/pellucid.c"
abidw --no-show-locs --no-architecture --no-corpus-path --no-comp-dir-path --no-parameter-names \
    --type-id-style hash "$scratch/library.so" >"$scratch/library.abi"

# abidiff sees no macros, nor enumerations that no function takes, and lets a member be renamed.
{
    preprocess -dM | sed -n 's/^#define PEL_/PEL_/p' | grep -vE '^PEL_(API|VERSION_MINOR) '
    grep -oE 'PEL_[A-Z0-9_]+ = [^, ]+' "$scratch/declared.c" | sed 's/ = / /'
    awk -F "'" '/<class-decl/ { type = $2 } /<var-decl/ { print type "." $2 }' "$scratch/library.abi"
} | sort >"$scratch/names.txt"

if [[ $1 == store ]]; then
    mkdir -p "$record"
    cp "$scratch/library.abi" "$scratch/names.txt" "$record"
    exit
fi

# Members past a sized struct's recorded end are cut off, so that abidiff judges all that is left.
awk -F "'" -v OFS="'" '
    /<class-decl/ { type = $2; size = $4 }
    NR == FNR { if (/<var-decl name=.struct_size. /) recorded[type] = size; next }
    /<class-decl/ && type in recorded && size + 0 > recorded[type] { $4 = recorded[type] }
    /<data-member/ { added = type in recorded && $4 + 0 >= recorded[type] }
    !added { print }
    /<\/data-member/ { added = 0 }
' "$record/library.abi" "$scratch/library.abi" >"$scratch/cut.abi"
abidiff --no-default-suppression --no-added-syms "$record/library.abi" "$scratch/cut.abi"

lost=$(comm -23 "$record/names.txt" "$scratch/names.txt")
if [[ -n $lost ]]; then
    printf 'These have changed or gone:\n%s\n' "$lost" >&2
    exit 1
fi
if (($# > 3)); then
    strip --strip-debug -o "$scratch/built.so" "$4"
    abidiff --no-default-suppression --no-added-syms --no-architecture "$record/library.abi" "$scratch/built.so"
fi
