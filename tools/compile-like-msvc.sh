#!/usr/bin/env bash
# Usage: tools/compile-like-msvc.sh SOURCE OBJECT [OPTION...]
# Compiles C as nearly as MSVC would as can be done without it, and fails on what MSVC lacks. clang
# takes MSVC's target and macros, and Wine's headers of the C library and of Windows, which have no
# POSIX. It still knows GCC's extensions and all of C11, so the code is searched for those.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

windows=$(dirname "$(find /usr/include/wine -name windows.h)")
# MSVC's intrin.h declares this, and Wine's does not.
echo 'void _ReadWriteBarrier(void);' >"$scratch/barrier.h"
clang=("$(command -v clang-19 || echo clang)" --target=x86_64-pc-windows-msvc -std=c11 -U__clang__
    -isystem "$windows/../msvcrt" -isystem "$windows" -isystem "$scratch" -include barrier.h "${@:3}")

# The lines that the conditions keep, with no macro expanded, and without those of system headers.
"${clang[@]}" -E -fdirectives-only "$1" |
    awk '/^# [0-9]+ "/ { foreign = /" ([12] )?3( 4)?$/ || /"</; next } !foreign' >"$scratch/own.c"

reserved='\b(__[A-Za-z]\w*|_Atomic|_Complex|max_align_t|aligned_alloc|atomic_(u?int|bool|flag)\w*)'
static_in_parameter='\[ *(static|restrict|const)\b'
known='__(declspec|stdcall|func__|FILE__|LINE__|VA_ARGS__)'
if grep -oE "$reserved|$static_in_parameter" "$scratch/own.c" | sort -u | grep -vxE "$known" >&2; then
    echo "$1 uses those, which MSVC lacks" >&2
    exit 1
fi

"${clang[@]}" -Wall -Wpedantic -Wvla -Wgnu -Werror -Wno-unused-function -Wno-unknown-pragmas \
    -Wno-language-extension-token -c "$1" -o "$2"
