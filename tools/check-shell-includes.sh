#!/usr/bin/env bash
# Usage: tools/check-shell-includes.sh [FOLDER]
# Holds the direction of the shell's includes. A folder of apps/shell includes only itself and
# earlier ones, the files at its top may include any, and only compat/ knows wlroots' version.
set -euo pipefail
cd "${1:-$(dirname "$0")/../apps/shell}"

# shellcheck disable=SC2016
find . -name '*.[ch]' -printf '%P\0' |
    xargs -0 awk -v order='base compat config output clients ui input control' '
function complain(text) {
    print "apps/shell/" FILENAME ":" FNR ": " text > "/dev/stderr"
    failed = 1
}

function folder(path) {
    return sub(/\/.*/, "", path) ? path : "."
}

BEGIN {
    count = split(order " .", folders, " ")
    for (i = 1; i <= count; i++) {
        rank[folders[i]] = i
    }
    for (i = 1; i < ARGC; i++) {
        known[ARGV[i]] = 1
    }
}

FNR == 1 && !(folder(FILENAME) in rank) {
    complain("its folder has no place in the order")
}

/WLR_VERSION|wlr\/version\.h/ && folder(FILENAME) != "compat" {
    complain("asks for the version of wlroots outside compat/")
}

match($0, /^[ \t]*#[ \t]*include[ \t]*["<]/) {
    name = substr($0, RLENGTH + 1)
    sub(/[">].*/, "", name)
    sub(/^(\.\.\/|shell\/)+/, "", name)
    if (name in known && rank[folder(name)] > rank[folder(FILENAME)]) {
        complain("includes " name ", of a later folder")
    }
}

END {
    exit failed
}'
