# shellcheck shell=bash disable=SC2154
# For ./dev: Pellucid in other people's CMake projects.

describe 'test cmake [WAY...]' 'use it from CMake: fetch, package, cortex-m55, aarch64, esp-idf, zephyr'

# Sets `outside` to a folder beyond the checkout, which goes when the shell ends. Its `pellucid` is
# what CMake needs of the working tree, and its `user` has the projects that use that.
make_outside() {
    outside=$(mktemp -d)
    mkdir "$outside"/{pellucid,user}
    cp -r "$root"/{CMakeLists.txt,meson.build,adapters,cmake,include,src,zephyr} "$outside/pellucid"
    cp -r "$root"/tests/{checksums,install,lvgl} "$outside/user"
    trap 'rm -rf "$outside"' EXIT
}

# quietly COMMAND...: shows what it printed only if it fails.
quietly() {
    local log
    if ! log=$("$@" 2>&1); then
        echo "$log" >&2
        exit 1
    fi
}

# cmake_build SOURCE BUILD OPTION...
cmake_build() {
    quietly cmake -S "$1" -B "$2" -G Ninja -Werror=dev -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:3}"
    quietly cmake --build "$2"
}

# build_user OPTION...: builds the project of tests/install/cmake afresh, in $outside/build.
build_user() {
    rm -rf "$outside/build"
    cmake_build "$outside/user/install/cmake" "$outside/build" "$@"
}

# run_user [EMULATOR...]
run_user() {
    "$@" "$outside/build/check-frames" --threads "$root/tests/checksums/frames.txt"
    "$@" "$outside/build/api"
    "$@" "$outside/build/lvgl-app"
}

# kernels_of BUILD: each set of kernels that was built, with what the CPU must report for it.
kernels_of() {
    grep -m 1 PEL_ISAS= "$1/compile_commands.json" | tr -d '\\"' | grep -oE 'PEL_ISAS=[A-Za-z0-9_,()]+'
}

# has_kernels_of_meson BUILD [MESON_OPTION...]
has_kernels_of_meson() {
    local expected found
    rm -rf "$outside/meson"
    quietly meson setup "$outside/meson" "$root" -Dauto_features=disabled "${@:2}"
    expected=$(kernels_of "$outside/meson")
    found=$(kernels_of "$1")
    if [[ $found != "$expected" ]]; then
        echo "dev: CMake builds $found, and Meson $expected" >&2
        exit 1
    fi
}

# The parent has no build type, and flags that would change the pictures or stop the build.
cmake_way_fetch() {
    local git=(git -C "$outside/pellucid" -c user.name=Test -c user.email=test@example.invalid)
    "${git[@]}" init --quiet --initial-branch=main
    "${git[@]}" add .
    "${git[@]}" commit --quiet --no-gpg-sign --message=Pellucid
    build_user -DPELLUCID_URL="file://$outside/pellucid" -DCMAKE_C_FLAGS='-ffast-math -Wconversion -Werror' \
        -DPROGRAM_FLAGS='-fno-fast-math;-w'
    has_kernels_of_meson "$outside/build"
    run_user
    if ! grep 'base/arena\.c' "$outside/build/compile_commands.json" | grep -q -e -O3; then
        echo "dev: with no build type, the library must still be optimised" >&2
        exit 1
    fi
}

# A shared library is installed and then moved, and its source and its build are deleted.
cmake_way_package() {
    local flags
    cmake_build "$outside/pellucid" "$outside/pellucid/build" -DCMAKE_C_FLAGS=-O0 -DBUILD_SHARED_LIBS=ON \
        -DCMAKE_INSTALL_LIBDIR=lib
    quietly cmake --install "$outside/pellucid/build" --prefix "$outside/installed"
    rm -rf "$outside/pellucid"
    mv "$outside/installed" "$outside/moved"
    diff -r "$root/include" "$outside/moved/include"
    build_user -DCMAKE_PREFIX_PATH="$outside/moved"
    run_user
    read -ra flags <<<"$(PKG_CONFIG_LIBDIR=$outside/moved/lib/pkgconfig pkg-config --cflags --libs pellucid)"
    cc "$outside/user/install/app.c" "${flags[@]}" -o "$outside/app"
    LD_LIBRARY_PATH=$outside/moved/lib "$outside/app"
}

# It is optimised for size, where GCC has a fault that src/base/gcc_faults.h must work around.
cmake_way_cortex-m55() {
    local packages
    read -ra packages <<<"$board_packages"
    need "${packages[@]}"
    build_user -DPELLUCID_FOLDER="$outside/pellucid" -DCMAKE_TOOLCHAIN_FILE="$root/cross/cortex-m55.cmake" \
        -DCMAKE_BUILD_TYPE=MinSizeRel -DPROGRAM_SOURCES="$root/cross/cortex-m/start.c" \
        -DPROGRAM_FLAGS="SHELL:${board_flags[*]}" -DPROGRAM_LINK_FLAGS="$(board_link_flag cortex-m55)"
    run_on_board cortex-m55 "$outside/build/check-frames" "$root/tests/checksums/frames.txt helium"
    run_on_board cortex-m55 "$outside/build/api" ""
    run_on_board cortex-m55 "$outside/build/lvgl-app" ""
}

cmake_way_aarch64() {
    local emulator
    need_cross aarch64
    read -ra emulator <<<"${emulators[aarch64]}"
    build_user -DPELLUCID_FOLDER="$outside/pellucid" -DCMAKE_TOOLCHAIN_FILE="$root/cross/aarch64.cmake"
    has_kernels_of_meson "$outside/build" --cross-file "$root/cross/aarch64.ini"
    run_user "${emulator[@]}"
}

# check_framework NAME
check_framework() {
    cmake_build "$outside/user/install/frameworks" "$outside/build" -DFRAMEWORK="$1" \
        -DPELLUCID_FOLDER="$outside/pellucid"
    "$outside/build/lvgl-app"
}

cmake_way_esp-idf() {
    check_framework esp-idf
}

cmake_way_zephyr() {
    check_framework zephyr
}

# check_ways KIND WAY...: runs each KIND_way_WAY with an outside folder of its own.
check_ways() {
    local way
    for way in "${@:2}"; do
        if ! is_function "$1_way_$way"; then
            usage >&2
            exit 2
        fi
        echo "== $way"
        (
            make_outside
            "$1_way_$way"
        )
    done
    echo "Every way passed: ${*:2}"
}

test_cmake() {
    (($# > 0)) || set -- fetch package cortex-m55 aarch64 esp-idf zephyr
    need "${base_packages[@]}" cmake git
    check_ways cmake "$@"
}

lint_cmake() {
    need cmake-format yamllint
    find CMakeLists.txt cmake cross tests zephyr \( -name CMakeLists.txt -o -name '*.cmake' \) -print0 |
        xargs -0 cmake-lint --suppress-decorations
    yamllint --strict --config-data '{extends: default, rules: {document-start: disable}}' \
        idf_component.yml zephyr/module.yml
}
