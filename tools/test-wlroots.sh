#!/usr/bin/env bash
# Usage: tools/test-wlroots.sh BUILD_DIRECTORY [NAME...]
# Builds the shell and the wlr_scene adapter in a directory that ./dev has configured, and runs their
# tests. Unless some are named, clang-tidy then reads the code that differs between versions.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
cd "$1"
shift

ninja build.ninja
ninja -t targets all | grep -oE '^(pellucid-shell|(adapters|tests)/(shell|wlr_scene)/[a-z_]+):' |
    tr -d : | xargs ninja
meson test --no-rebuild --suite=shell --suite=wlr_scene --print-errorlogs "$@"
if (($# == 0)); then
    (cd "$root" && grep -rlE 'WLR_VERSION_MINOR|BACKGROUND_EFFECT|OLD_WLROOTS|wlcs_server|handshakes_' adapters apps tests --include='*.c') |
        grep -oF -f - compile_commands.json | sort -u | sed "s|^|$root/|" |
        xargs -n 2 -P "$(nproc)" clang-tidy-19 --quiet -p .
fi
