#!/usr/bin/env bash
# Usage: tools/check-headers.sh COMPILER...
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
