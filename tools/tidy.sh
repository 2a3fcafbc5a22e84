#!/usr/bin/env bash
# Usage: tools/tidy.sh CLANG_TIDY BUILD_DIRECTORY
# Runs clang-tidy on every core, over each source of the project that the build compiles, and
# gives the warnings that clang would.
set -euo pipefail
tidy=$1
cd "$2"

# Generated sources lie inside the build directory, so their paths do not lead out of it.
sed -n 's/^ *"file": "\(\(\.\.\)\{0,1\}\/.*\)",\{0,1\}$/\1/p' compile_commands.json | sort -u |
    xargs -d '\n' -n 4 -P "$(nproc)" "$tidy" --quiet '--checks=clang-diagnostic-*' -p . 2>&1 |
    sed '/^[0-9]* warnings\{0,1\} generated\.$/d; /\] Processing file /d'
