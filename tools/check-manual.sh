#!/usr/bin/env bash
# Usage: tools/check-manual.sh LIBRARY COMPILER [OPTION...]
# Every relative link of the manual must lead somewhere, and every block of C must run. A block with
# a main is run here, as C and as C++. Each paragraph of any other must be part of a program that the
# tests run, in examples/ or tests/; comments and spacing may differ, and it leaves out MUST(...).
set -euo pipefail
export LC_ALL=C
library=$(realpath "$1")
cd "$(dirname "$0")/.."
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
failed=0

complain() {
    echo "$1" >&2
    failed=1
}

mapfile -t pages < <(find ./*.md docs -name '*.md' | sort)
mapfile -t programs < <(find examples tests -name '*.c' | sort)
awk -v scratch="$scratch" -f tools/check-manual.awk "${programs[@]}" "${pages[@]}" || failed=1

while IFS=$'\t' read -r place path; do
    [[ -e $path ]] || complain "$place: there is no $path"
done <"$scratch/links"

while IFS=$'\t' read -r place source; do
    for language in c:c11 c++:c++20; do
        "${@:2}" -Wall -Wextra -Wpedantic -Werror -fno-exceptions -I"$root/include" -x "${language%:*}" \
            -std="${language#*:}" "$source" -x none "$library" -lm -pthread -o "$scratch/program" &&
            (cd "$scratch" && ./program >/dev/null) && continue
        complain "$place: this program fails as ${language#*:}"
    done
done <"$scratch/programs"
exit "$failed"
