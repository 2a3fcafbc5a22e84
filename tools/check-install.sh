#!/usr/bin/env bash
# Usage: tools/check-install.sh BUILD_DIRECTORY | INSTALLED_ROOT
# Uses an installed Pellucid as its users do; a build directory is first installed into a scratch
# one. The shared libraries must export exactly what their headers declare; C and C++ programs must
# link through pkg-config and CMake, statically too; and `pellucid demo` must run.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
app=$project/tests/install/app.c
installed=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Each file must belong to one of the Debian packages, or their build would stop at it.
check_debian_lists() {
    local file pattern patterns
    mapfile -t patterns < <(cut -d ' ' -f 1 "$project"/debian/*.install | sed 's|/$|/*|; s|lib/\*/|lib*/|')
    while read -r file; do
        for pattern in "${patterns[@]}"; do
            # shellcheck disable=SC2053
            [[ ${file/usr\/local/usr} != $pattern ]] || continue 2
        done
        echo "no list in debian/ has $file" >&2
        exit 1
    done < <(find "$installed" ! -type d -printf '%P\n')
}

# check_exports MODULE HEADER PREFIX
check_exports() {
    local flags
    read -ra flags <<<"$(pkg-config --cflags "$1")"
    # Parameters of function type are written as pointers, so a name before "(" is a function's.
    cc -E -P "${flags[@]}" - <<<"#include <pellucid/$2>" |
        grep -oE "\b$3[a-z0-9_]+\(" | tr -d '(' | sort -u >declared
    nm --dynamic --defined-only "$LD_LIBRARY_PATH/lib$1.so" |
        awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort -u >exported
    diff -u declared exported
}

# link_and_run 'PKG_CONFIG_ARGUMENTS' COMPILER...
link_and_run() {
    local flags
    read -ra flags <<<"$(xargs pkg-config --cflags --libs <<<"$1")"
    "${@:2}" -Wall -Wextra -Wpedantic -Werror -x none "${flags[@]}" -o program
    ./program
}

if [[ -f $installed/build.ninja ]]; then
    meson install -C "$installed" --no-rebuild --quiet --destdir "$scratch/root"
    installed=$scratch/root
    check_debian_lists
fi
PKG_CONFIG_LIBDIR=$(dirname "$(find "$installed" -name pellucid.pc)")
LD_LIBRARY_PATH=$(dirname "$(find "$installed" -name libpellucid.so.1)")
export PKG_CONFIG_SYSROOT_DIR=$installed PKG_CONFIG_LIBDIR LD_LIBRARY_PATH
unset PKG_CONFIG_PATH DISPLAY WAYLAND_DISPLAY

check_exports pellucid pellucid.h pel_
link_and_run pellucid cc -std=c11 "$app"
link_and_run pellucid c++ -std=c++11 -x c++ "$app"
link_and_run '--static pellucid' cc -static "$app"
for shared in ON OFF; do
    cmake -S "$project/tests/install/cmake" -B cmake -G Ninja -DPELLUCID_SHARED=$shared \
        -Dpellucid_DIR="$LD_LIBRARY_PATH/cmake/pellucid" >/dev/null
    cmake --build cmake --target lvgl-app >/dev/null
    cmake/lvgl-app
    [[ $(readelf --dynamic cmake/lvgl-app | grep -q libpellucid && echo ON || echo OFF) == "$shared" ]]
done

# Where pkg-config does not know the prefix, Meson asks CMake.
PKG_CONFIG_LIBDIR=$scratch meson setup meson "$project/tests/install/meson" \
    -Dcmake_prefix_path="${LD_LIBRARY_PATH%/lib*}" >/dev/null
ninja -C meson >/dev/null
meson/app

for module in $(pkg-config --list-package-names | grep '^pellucid-wlr-scene-' || true); do
    check_exports "$module" wlr_scene.h pel_wlr_
    for compiler in 'cc -x c' 'c++ -x c++'; do
        read -ra words <<<"$compiler"
        link_and_run "$module" "${words[@]}" - <<<'#include <pellucid/wlr_scene.h>
            int main(void) { return pel_wlr_create(NULL, NULL, NULL) != PEL_ERROR_ARGUMENT; }'
    done
done

"$(find "$installed" -path '*/bin/pellucid')" demo >/dev/null
test -s pellucid-demo.png
find "$installed" -path '*/bin/pellucid-shell' -print0 | xargs -0 -r -I {} env {} --version >/dev/null
