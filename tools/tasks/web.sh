# shellcheck shell=bash disable=SC2154
# For ./dev: the tasks for the web.

describe 'test web [SCREENSHOT]' 'use the web page in Chromium'
describe 'web [PORT | --no-serve]' 'build the web page, and serve it on this machine'

build_site() {
    need_cross wasm32
    cross_compile wasm32 web/pellucid.wasm
    mkdir -p "$1"
    cp "$builds/build-wasm32/web/pellucid.wasm" "$root"/web/{index.html,page.css,*.mjs} "$1"
    cp "$root/scenes/photos/mountains.jpg" "$1/photo.jpg"
    cp "$root/scenes/photos/CREDITS.md" "$1/credits.txt"
}

task_web() {
    local site=$builds/build-web
    build_site "$site"
    echo "The page is in $site"
    if [[ ${1:-} != --no-serve ]]; then
        python3 -m http.server --bind 127.0.0.1 --directory "$site" "${1:-8000}"
    fi
}

test_web() {
    need chromium
    build_site "$builds/build-web"
    cd "$root" || exit
    node tests/web/page.mjs "$builds/build-web" "$@"
}

lint_web() {
    need_cross wasm32
    need eslint node-typescript
    cd "$root" || exit
    NODE_PATH=/usr/share/nodejs eslint --format=unix --ext .mjs cross tests/web web
    tsc --project web
    tidy_for "--target=wasm32-wasi -msimd128" src/kernels/wasm/*.c web/*.c
}
