# shellcheck shell=bash disable=SC2154
# For ./dev: the library on 64-bit Windows, built with mingw-w64 and run under Wine.

describe 'test windows [WAY...]' 'check its frames under Wine: meson, cmake, two-files, msvc'

mingw=x86_64-w64-mingw32
windows_packages=(gcc-mingw-w64-x86-64-win32 wine wine64)
mingw_toolchain=-DCMAKE_TOOLCHAIN_FILE=$root/cross/windows.cmake

# check_frames_in_wine PROGRAM
check_frames_in_wine() {
    wine "$1" --threads "$root/tests/checksums/frames.txt"
}

run_user_in_wine() {
    check_frames_in_wine "$outside/build/check-frames.exe"
    wine "$outside/build/api.exe"
    wine "$outside/build/lvgl-app.exe"
}

# has_no_aligned_moves FILE: see src/base/gcc_faults.h. A run might find the stack aligned by luck.
has_no_aligned_moves() {
    "$mingw-objdump" --disassemble --no-show-raw-insn "$1" >"$outside/code.txt"
    grep -q '%ymm' "$outside/code.txt"
    if grep -m 5 -E 'vmov(aps|apd|dqa).*%[yz]mm' "$outside/code.txt" >&2; then
        echo "dev: $1 has moves that fault on Windows' stack" >&2
        exit 1
    fi
}

# check_dll FILE: it exports what the headers declare, and needs nothing that Windows lacks.
check_dll() {
    "$mingw-objdump" --private-headers "$1" >"$outside/headers.txt"
    diff -u <("$mingw-gcc" -E -P -I"$root/include" "$root/include/pellucid/pellucid.h" |
        grep -oE '\bpel_[a-z0-9_]+\(' | tr -d '(' | sort -u) \
        <(sed -n '/Name Pointer\] Table/,/^$/ s/^\t\[.*[] ]//p' "$outside/headers.txt" | sort -u)
    if grep 'DLL Name:' "$outside/headers.txt" | grep -viE ': (kernel32|msvcrt|api-ms-win-crt-.*)\.dll' >&2; then
        echo "dev: $1 needs those, which Windows does not have" >&2
        exit 1
    fi
    has_no_aligned_moves "$1"
}

# Both libraries are installed, and a CMake project finds each.
windows_way_meson() {
    local build=$outside/meson
    quietly meson setup "$build" "$root" --cross-file "$root/cross/windows.ini" -Dcli=disabled -Dtests=disabled \
        -Dwerror=true -Doptimization=1 --prefix=/
    quietly meson install -C "$build" --destdir "$outside/installed"
    check_dll "$outside/installed/bin/libpellucid-1.dll"

    build_user "$mingw_toolchain" -DCMAKE_PREFIX_PATH="$outside/installed" -DPELLUCID_SHARED=OFF
    run_user_in_wine
    build_user "$mingw_toolchain" -DCMAKE_PREFIX_PATH="$outside/installed"
    "$mingw-objdump" --private-headers "$outside/build/check-frames.exe" | grep -c 'DLL Name: libpellucid' >/dev/null
    WINEPATH=$outside/installed/bin run_user_in_wine
}

# Unoptimised code keeps every vector on the stack.
windows_way_cmake() {
    build_user "$mingw_toolchain" -DPELLUCID_FOLDER="$outside/pellucid" -DBUILD_SHARED_LIBS=ON -DCMAKE_C_FLAGS=-O0
    has_kernels_of_meson "$outside/build" --cross-file "$root/cross/windows.ini"
    check_dll "$outside/build/pellucid/libpellucid-1.dll"
    WINEPATH=$outside/build/pellucid run_user_in_wine
}

# check_object_in_wine API OBJECT [OPTION...]: API is tests/install/api.c or its object, and the other
# object is made from $outside/two/pellucid/pellucid.c.
check_object_in_wine() {
    "$mingw-gcc" -I"$outside/two" "$outside"/user/checksums/*.c "${@:2}" -o "$outside/check-frames.exe"
    check_frames_in_wine "$outside/check-frames.exe"
    "$mingw-gcc" -I"$outside/two" "$@" -o "$outside/api.exe"
    wine "$outside/api.exe"
}

windows_way_two-files() {
    local vectors=-msse2
    ! grep -qw avx2 /proc/cpuinfo || vectors=-mavx2
    "$root/tools/amalgamate.sh" "$outside/two/pellucid"
    "$mingw-gcc" "$vectors" -DPEL_HAVE_THREADS -Wall -Wextra -Werror -c "$outside/two/pellucid/pellucid.c" \
        -o "$outside/pellucid.o"
    [[ $vectors != -mavx2 ]] || has_no_aligned_moves "$outside/pellucid.o"
    check_object_in_wine "$outside/user/install/api.c" "$outside/pellucid.o"
}

windows_way_msvc() {
    local compile=$root/tools/compile-like-msvc.sh
    need clang-19 libwine-dev
    "$root/tests/install/msvc-rules.sh"
    "$root/tools/amalgamate.sh" "$outside/two/pellucid"
    "$compile" "$outside/two/pellucid/pellucid.c" "$outside/pellucid.obj" -DPEL_HAVE_THREADS
    "$compile" "$root/adapters/lvgl/pellucid_lvgl.c" "$outside/lvgl.obj" -DPEL_DLL -I"$root/include" \
        -I"$root/tests/lvgl/double"
    "$compile" "$outside/user/install/api.c" "$outside/api.obj" -I"$outside/two"
    # MSVC's code has another name for the stack probe, and its isfinite calls the newer C library.
    check_object_in_wine "$outside"/{api,pellucid}.obj \
        -Wl,-u,___chkstk_ms,--defsym=__chkstk=___chkstk_ms -lmsvcrt -lucrtbase
}

test_windows() {
    (($# > 0)) || set -- meson cmake two-files msvc
    need "${base_packages[@]}" cmake "${windows_packages[@]}"
    # Wine has a Windows of its own for this, and installs no .NET, browser or menu entries in it.
    WINEPREFIX=$(mktemp -d)
    trap 'wineserver --kill || true; wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
    export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
    unset DISPLAY WAYLAND_DISPLAY
    quietly wine wineboot --init
    check_ways windows "$@"
}

# What only Windows compiles.
lint_windows() {
    need gcc-mingw-w64-x86-64-win32
    tidy_for "--target=$mingw -DPEL_HAVE_THREADS" src/base/{clock,thread_windows}.c
}
