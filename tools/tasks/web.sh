# shellcheck shell=bash disable=SC2154
# For ./dev: the JavaScript package and the playground.

describe npm 'write the JavaScript package, build-web/pellucid-VERSION.tgz'
describe 'web [PORT | --no-serve]' 'build the playground, and serve it on this machine'
describe 'test web [NAME...]' 'test the package and the playground, in Node, Chromium and Firefox'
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

# The command and the library that the tests compare with. The bytes do not depend on optimisation.
build_native_reference() {
    need "${base_packages[@]}" "${command_packages[@]}"
    configure "$1" --buildtype=plain -Dauto_features=disabled -Dcli=enabled
    ninja -C "$1" pellucid src/libpellucid.a >&2
}

test_web() {
    local native=$builds/build-web/native name files=()
    for name; do
        files+=("$root/tests/web/$name.test.mjs")
    done
    (($# > 0)) || files=("$root"/tests/web/*.test.mjs)
    need chromium firefox-esr g++
    build_site
    build_native_reference "$native"
    PELLUCID_TARBALL=$tarball PELLUCID_NATIVE=$native PELLUCID_SITE=$builds/build-web/site \
        node --test --test-reporter=spec --test-concurrency=2 "${files[@]}"
}

lint_web() {
    need_cross wasm32
    need_node_modules tools
    cd "$root" || exit
    eslint --config web/tools/eslint.config.cjs cross tests/web web
    tsc --project web
    tidy_for "--target=wasm32-wasi -msimd128" src/kernels/wasm/*.c web/*.c
}
