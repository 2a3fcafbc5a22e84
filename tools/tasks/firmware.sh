# shellcheck shell=bash disable=SC2154
# For ./dev: the library as two files, and the compilers and CPUs that must take them.

describe 'amalgamate [DIRECTORY]' 'write the library as pellucid.c and pellucid.h'
describe 'test firmware [BUILD...]' 'check the frames that those two files draw, also on a Cortex-M'
describe 'test watch [--save]' "compare the watch's counts on a Cortex-M with stored ones"
describe 'test lean' 'check the code and the stack of a firmware built with PEL_LEAN_ONLY'

board_packages="gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm"
# Each build's best kernels, its target in cross.sh or else its packages, and its compiler.
declare -A firmware_builds=(
    [cortex-m7]="swar;$board_packages;arm-none-eabi-gcc -O2 -DNDEBUG -mcpu=cortex-m7 -mfloat-abi=hard"
    [cortex-m55]="helium;$board_packages;arm-none-eabi-gcc -O2 -DNDEBUG -mcpu=cortex-m55 -mfloat-abi=hard"
    [cortex-m3]="swar;$board_packages;arm-none-eabi-gcc -Os -mcpu=cortex-m3"
    [lean]="swar;$board_packages;arm-none-eabi-gcc -Os -DNDEBUG -DPEL_NO_MALLOC -DPEL_LEAN_ONLY -mcpu=cortex-m7 -mfloat-abi=hard -ffunction-sections -fdata-sections"
    [tcc]="swar;tcc;tcc"
    [gcc]=";gcc;gcc -O1 -DPEL_HAVE_THREADS -pthread"
    [clang]=";clang-19;clang-19 -O1 -std=c11 -DPEL_ONE_ISA"
    [aarch64]="neon;;clang-19 -O2 --target=aarch64-linux-gnu -Qunused-arguments -fuse-ld=lld-19"
    [riscv64]="rvv;;clang-19 -O2 --target=riscv64-linux-gnu -Qunused-arguments -fuse-ld=lld-19 -march=rv64gcv -fno-vectorize -fno-slp-vectorize"
    [wasm32]="simd128;;clang-19 -O2 --target=wasm32-wasi -msimd128 -Qunused-arguments -z stack-size=262144"
)
# Each board in QEMU, and where it has 16 MiB of RAM.
declare -A firmware_boards=(
    [cortex-m7]="mps2-an500 0x60000000"
    [cortex-m55]="mps3-an547 0x60000000"
    [lean]="mps2-an500 0x60000000"
    [cortex-m3]="mps2-an385 0x21000000"
)
# Without sys/types.h, newlib's inttypes.h lacks the 64-bit formats.
board_flags=(--specs=rdimon.specs -include sys/types.h)

# board_link_flag BUILD: places a program, with cross/cortex-m/start.c, in that board's memory.
board_link_flag() {
    echo "-Wl,--section-start=.vectors=0,--defsym=coprocessor_access=0xe000ed88,-Ttext-segment=${firmware_boards[$1]#* }"
}

task_amalgamate() {
    local directory=${1:-$builds/build-amalgamation/pellucid}
    "$root/tools/amalgamate.sh" "$directory"
    echo "Wrote pellucid.c and pellucid.h in $directory"
}

# run_on_board BUILD PROGRAM ARGUMENTS [QEMU_OPTION...]
run_on_board() {
    timeout 1800 qemu-system-arm -M "${firmware_boards[$1]% *}" -display none -monitor none \
        -serial none -semihosting -kernel "$2" -append "$3" "${@:4}"
}

# run_firmware BUILD PROGRAM ARGUMENT...
run_firmware() {
    if [[ -n ${firmware_boards[$1]:-} ]]; then
        run_on_board "$1" "$2" "${*:3}"
    elif [[ -n ${emulators[$1]:-} ]]; then
        local emulator cpu=max
        read -ra emulator <<<"${emulators[$1]}"
        [[ $1 != riscv64 ]] || cpu=${rvv_cpu}128
        QEMU_CPU=$cpu "${emulator[@]}" "${@:2}"
    else
        "${@:2}"
    fi
}

# need_firmware BUILD...: installs what they need, and writes the two files.
need_firmware() {
    local build packages
    for build; do
        if [[ -z ${firmware_builds[$build]:-} ]]; then
            echo "dev: \"$build\" is not one of: ${!firmware_builds[*]}" >&2
            exit 2
        fi
        IFS=';' read -r _ packages _ <<<"${firmware_builds[$build]}"
        read -ra packages <<<"$packages"
        if ((${#packages[@]} > 0)); then
            need "${packages[@]}"
        else
            need_cross "$build"
        fi
    done
    cd "$root" || exit
    tools/amalgamate.sh "$builds/build-amalgamation/pellucid"
}

# link_firmware BUILD PROGRAM ARGUMENT...: the library is compiled again only if it has changed.
link_firmware() {
    local directory=$builds/build-amalgamation compiler recipe board=()
    read -ra compiler <<<"${firmware_builds[$1]##*;}"
    recipe="${compiler[*]} $(cat "$directory"/pellucid/pellucid.[ch] | cksum)"
    if [[ ! -f $directory/$1.recipe || $(<"$directory/$1.recipe") != "$recipe" ]]; then
        rm -f "$directory/$1.recipe"
        "${compiler[@]}" -Wall -Wextra -Werror -c "$directory/pellucid/pellucid.c" -o "$directory/$1.o"
        echo "$recipe" >"$directory/$1.recipe"
    fi
    if [[ -n ${firmware_boards[$1]:-} ]]; then
        board=(cross/cortex-m/start.c "${board_flags[@]}" "$(board_link_flag "$1")")
    fi
    "${compiler[@]}" -I"$directory" ${board[@]+"${board[@]}"} "${@:3}" "$directory/$1.o" -lm -o "$2"
}

check_firmware() {
    local best=${firmware_builds[$1]%%;*} program=$builds/build-amalgamation/$1
    echo "== ${firmware_builds[$1]##*;}"
    link_firmware "$1" "$program-frames" tests/checksums/*.c
    run_firmware "$1" "$program-frames" tests/checksums/frames.txt ${best:+"$best"}
    link_firmware "$1" "$program-api" tests/install/api.c
    run_firmware "$1" "$program-api"
    if [[ -n ${firmware_boards[$1]:-} ]]; then
        link_firmware "$1" "$program-kernels" -Iinclude -Isrc tests/kernels/*.c
        run_firmware "$1" "$program-kernels"
    fi
}

test_firmware() {
    local build
    (($# > 0)) || set -- cortex-m7 cortex-m55 tcc gcc clang
    need gcc g++ libc6-dev
    need_firmware "$@"
    g++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c++ /dev/null \
        -include "$builds/build-amalgamation/pellucid/pellucid.h"
    for build; do
        check_firmware "$build"
    done
    echo "Every build passed: $*"
}

# count_watch BUILD: for count-cross. The raw counts stay in build-amalgamation/BUILD-counts.txt.
count_watch() {
    local directory=$builds/build-amalgamation
    need gcc libc6-dev
    need_firmware "$1"
    gcc -O2 -shared -fPIC cross/count/plugin.c -o "$directory/count-plugin.so"
    link_firmware "$1" "$directory/$1-watch" cross/watch/*.c
    echo "== $1: instructions a pixel and a frame, heap, and the symbols with most instructions"
    run_on_board "$1" "$directory/$1-watch" "" -plugin "$directory/count-plugin.so" \
        >"$directory/$1-counts.txt"
    awk -v share=0.03 -f cross/count/report.awk "$directory/$1-counts.txt"
}

test_watch() {
    local build directory=$builds/build-amalgamation baseline=cross/watch/counts.txt
    local advice="The counts differ from $baseline. If that is meant, run ./dev test watch --save."
    for build in cortex-m7 cortex-m55; do
        count_watch "$build"
    done
    {
        echo "# arm-none-eabi-gcc $(arm-none-eabi-gcc -dumpversion): instructions a frame"
        for build in cortex-m7 cortex-m55; do
            awk -v title="$build" -f cross/count/totals.awk "$directory/$build-counts.txt"
        done
    } >"$directory/counts.txt"
    if [[ ${1:-} == --save ]]; then
        tee "$baseline" <"$directory/counts.txt"
    else
        awk -v advice="$advice" -f tools/compare-counts.awk "$baseline" "$directory/counts.txt"
    fi
}

# The code is all that the linker keeps for the bar, and for the other calls of the LVGL adapter.
test_lean() {
    local directory=$builds/build-amalgamation most_code=$((48 * 1024)) most_stack=$((6 * 1024))
    local compiler code stack
    need_firmware lean
    link_firmware lean "$directory/lean-bar" cross/panel/{lean,panel}.c
    stack=$(run_on_board lean "$directory/lean-bar" "")
    read -ra compiler <<<"${firmware_builds[lean]##*;}"
    "${compiler[@]}" -I"$directory" -r -nostdlib cross/panel/panel.c "$directory/lean.o" \
        -Wl,--gc-sections,-u,panel_draw_bar,-u,pel_context_luminance,-u,pel_drawing_reach,-u,pel_blur,-u,pel_glass \
        -o "$directory/lean-kept.o"
    code=$(arm-none-eabi-size "$directory/lean-kept.o" | awk 'END { print $1 + $2 }')
    echo "Lean only, on a Cortex-M7: $code bytes of code and constants, and $stack of stack"
    if ((code > most_code || stack > most_stack)); then
        echo "dev: the limits are $most_code and $most_stack; see src/base/features.h" >&2
        exit 1
    fi
}
