# shellcheck shell=bash disable=SC2154
# For ./dev: the JavaScript package and the playground.

describe npm 'write the JavaScript package, build-web/pellucid-VERSION.tgz'
describe 'web [PORT | --no-serve]' 'build the playground, and serve it on this machine'
describe bench-web "time the package's blur beside other JavaScript libraries"

# need_node_modules FOLDER: installs what the lock file in web/FOLDER names, and lets Node find it.
need_node_modules() {
    local directory=$builds/build-web/$1
    need nodejs npm
    if ! cmp -s "$root/web/$1/package-lock.json" "$directory/installed.json"; then
        mkdir -p "$directory"
        cp "$root/web/$1"/package{,-lock}.json "$directory"
        (cd "$directory" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
        cp "$directory"/{package-lock,installed}.json
    fi
    export NODE_PATH=$directory/node_modules PATH=$directory/node_modules/.bin:$PATH
}

# Leaves the package's files in build-web/package, and the tarball's path in $tarball.
build_package() {
    local package=$builds/build-web/package
    need_cross wasm32
    need npm
    cross_compile wasm32 web/pellucid.wasm
    rm -rf "$package" "$builds"/build-web/pellucid-*.tgz
    mkdir -p "$package"
    cp "$root"/web/package/{*.js,*.d.ts,README.md} "$root/LICENSE" \
        "$builds"/build-wasm32/web/{package.json,pellucid.wasm} "$package"
    chmod a-x "$package/pellucid.wasm"
    tarball=$builds/build-web/$(cd "$package" && npm pack --loglevel=error --pack-destination ..)
}

task_npm() {
    build_package
    echo "$tarball"
}

build_site() {
    build_package
    need_node_modules tools
    node "$root/web/tools/site.mjs" "$builds/build-web/package" "$builds/build-web/site"
}

task_web() {
    build_site
    echo "The playground is in $builds/build-web/site"
    if [[ ${1:-} != --no-serve ]]; then
        need python3
        python3 -m http.server --bind 127.0.0.1 --directory "$builds/build-web/site" "${1:-8000}"
    fi
}

task_bench-web() {
    build_package
    need_node_modules bench
    node "$root/web/bench/blur.mjs" "$builds/build-web/package" "$root/scenes/photos/demo/mountains.webp"
}

lint_web() {
    need_cross wasm32
    need_node_modules tools
    cd "$root" || exit
    eslint --config web/tools/eslint.config.cjs cross tests/web web
    tsc --project web
    tidy_for "--target=wasm32-wasi -msimd128" src/kernels/wasm/*.c web/*.c
}
