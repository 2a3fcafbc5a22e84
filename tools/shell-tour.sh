#!/usr/bin/env bash
# Usage: tools/shell-tour.sh PELLUCID_SHELL DIRECTORY
# Starts the shell with three clients: in a window if there is a display, and otherwise headless,
# where it plays the gestures and leaves screenshots in DIRECTORY.
set -euo pipefail
shell=$1
shots=$2
clients='weston-simple-shm & weston-flower & foot sh -c "ls --color -l /usr/share; exec sh"'

if [[ ! -d ${XDG_RUNTIME_DIR:-} ]]; then
    XDG_RUNTIME_DIR=$(mktemp -d)
    export XDG_RUNTIME_DIR
    trap 'rm -rf "$XDG_RUNTIME_DIR"' EXIT
fi
if [[ -n ${WAYLAND_DISPLAY:-}${DISPLAY:-} ]]; then
    echo "Drag up from the bottom edge for the deck, and down from the top for the shade."
    "$shell" -- sh -c "$clients"
    exit
fi

export WAYLAND_DISPLAY=pellucid-tour-$$ LC_ALL=C.UTF-8
mkdir -p "$shots"
"$shell" --headless 568x1232@52.19 --socket "$WAYLAND_DISPLAY" --test-input -- sh -c "$clients" \
    >"$shots/log" 2>&1 &
server=$!

msg() {
    "$shell" msg "$@"
}

# await PATTERN: until the state matches.
await() {
    local deadline=$((SECONDS + 30))
    until [[ $(msg state 2>/dev/null) =~ $1 ]]; do
        if ((SECONDS > deadline)); then
            echo "The shell's state never matched $1; see $shots/log" >&2
            kill "$server"
            exit 1
        fi
        sleep 0.05
    done
}

shoot() {
    grim "$shots/$1.png"
    echo "$shots/$1.png"
}

at_rest='"moving": false'
await "(\"app_id\".*){3}$at_rest"
shoot 1-window
msg touch-down 0 284 1220
msg touch-move 0 300 1100
shoot 2-entering
msg touch-up 0
await "$at_rest"
msg touch-down 0 100 600
msg touch-move 0 380 600
shoot 3-dragging
msg touch-up 0
msg shade
await "$at_rest"
shoot 4-shade
msg quit
wait "$server"
