# shellcheck shell=bash disable=SC2154
# For ./dev: the library as two files, and the compilers and CPUs that must take them.

describe 'amalgamate [DIRECTORY]' 'write the library as pellucid.c and pellucid.h'
describe 'test firmware [BUILD...]' 'check the frames that those two files draw, also on a Cortex-M'

# Each build's best kernels, its target in cross.sh or else its packages, and its compiler.
declare -A firmware_builds=(
    [cortex-m7]="scalar;gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm;arm-none-eabi-gcc -Os -mcpu=cortex-m7 -mfloat-abi=hard"
    [cortex-m3]="scalar;gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm;arm-none-eabi-gcc -O2 -mcpu=cortex-m3"
    [tcc]="scalar;tcc;tcc"
    [gcc]=";gcc;gcc -O1 -DPEL_HAVE_THREADS -pthread"
    [clang]=";clang-19;clang-19 -O1 -std=c11"
    [aarch64]="neon;;clang-19 -O2 --target=aarch64-linux-gnu -Qunused-arguments -fuse-ld=lld-19"
    [riscv64]="rvv;;clang-19 -O2 --target=riscv64-linux-gnu -Qunused-arguments -fuse-ld=lld-19 -march=rv64gcv -fno-vectorize -fno-slp-vectorize"
    [wasm32]="simd128;;clang-19 -O2 --target=wasm32-wasi -msimd128 -Qunused-arguments -z stack-size=262144"
)
declare -A firmware_boards=([cortex-m7]=mps2-an500 [cortex-m3]=mps2-an385)

task_amalgamate() {
    local directory=${1:-$builds/build-amalgamation/pellucid}
    "$root/tools/amalgamate.sh" "$directory"
    echo "Wrote pellucid.c and pellucid.h in $directory"
}

# run_firmware BUILD PROGRAM ARGUMENT...
run_firmware() {
    if [[ -n ${firmware_boards[$1]:-} ]]; then
        timeout 300 qemu-system-arm -M "${firmware_boards[$1]}" -display none -monitor none \
            -serial none -semihosting -kernel "$2" -append "${*:3}"
    elif [[ -n ${emulators[$1]:-} ]]; then
        local emulator cpu=max
        read -ra emulator <<<"${emulators[$1]}"
        [[ $1 != riscv64 ]] || cpu=${rvv_cpu}128
        QEMU_CPU=$cpu "${emulator[@]}" "${@:2}"
    else
        "${@:2}"
    fi
}

# check_firmware BUILD DIRECTORY
check_firmware() {
    local best packages compiler board=()
    IFS=';' read -r best packages compiler <<<"${firmware_builds[$1]}"
    read -ra packages <<<"$packages"
    read -ra compiler <<<"$compiler"
    if ((${#packages[@]} > 0)); then
        need "${packages[@]}"
    else
        need_cross "$1"
    fi
    if [[ -n ${firmware_boards[$1]:-} ]]; then
        # Without sys/types.h, newlib's inttypes.h lacks the 64-bit formats.
        board=(cross/cortex-m/start.c --specs=rdimon.specs -include sys/types.h
            '-Wl,--section-start=.vectors=0,--defsym=coprocessor_access=0xe000ed88')
    fi
    echo "== ${compiler[*]}"
    "${compiler[@]}" -Wall -Wextra -Werror -c \
        "$2/pellucid/pellucid.c" -o "$2/$1.o"
    "${compiler[@]}" -I"$2" ${board[@]+"${board[@]}"} tests/checksums/*.c "$2/$1.o" -lm -o "$2/$1"
    run_firmware "$1" "$2/$1" tests/checksums/frames.txt ${best:+"$best"}
}

test_firmware() {
    local build directory=$builds/build-amalgamation
    (($# > 0)) || set -- cortex-m7 tcc gcc clang
    for build; do
        if [[ -z ${firmware_builds[$build]:-} ]]; then
            echo "dev: \"$build\" is not one of: ${!firmware_builds[*]}" >&2
            exit 2
        fi
    done
    need gcc g++ libc6-dev
    cd "$root" || exit
    tools/amalgamate.sh "$directory/pellucid"
    g++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c++ "$directory/pellucid/pellucid.h"
    for build; do
        check_firmware "$build" "$directory"
    done
    echo "Every build passed: $*"
}
