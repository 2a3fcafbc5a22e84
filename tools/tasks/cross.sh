# shellcheck shell=bash disable=SC2154
# For ./dev, whose functions and directories these use: the tasks for other CPUs.

describe 'test cross [TARGET...]' 'check the kernels and frames of other CPUs, under emulation'
describe checksums 'store the checksums of frames, after a change of pixels'
describe 'count-cross [TARGET...]' 'count instructions a pixel on RISC-V, Arm and a Cortex-M watch'
describe footprint 'measure code and memory for a microcontroller'

declare -A cross_packages=(
    [riscv64]="qemu-user libc6-dev-riscv64-cross libgcc-12-dev-riscv64-cross"
    [aarch64]="qemu-user libc6-dev-arm64-cross libgcc-12-dev-arm64-cross"
    [armv6]="qemu-user libc6-dev-armhf-cross libgcc-12-dev-armhf-cross"
    [armv7]="qemu-user libc6-dev-armhf-cross libgcc-12-dev-armhf-cross"
    [i686]="qemu-user libc6-dev-i386-cross libgcc-12-dev-i386-cross"
    [wasm32]="nodejs wasi-libc libclang-rt-19-dev-wasm32"
    [cortex-m7]="libnewlib-dev"
)
declare -A emulators=(
    [riscv64]="qemu-riscv64 -L /usr/riscv64-linux-gnu"
    [aarch64]="qemu-aarch64 -L /usr/aarch64-linux-gnu"
    [armv6]="qemu-arm -L /usr/arm-linux-gnueabihf"
    [armv7]="qemu-arm -L /usr/arm-linux-gnueabihf"
    [i686]="qemu-i386 -L /usr/i686-linux-gnu"
    [wasm32]="node --no-warnings --experimental-wasi-unstable-preview1 cross/wasi.mjs"
)
# The vector length follows. Lanes that a kernel says it does not care about are filled with ones.
rvv_cpu=rv64,v=true,vext_spec=v1.0,rvv_ta_all_1s=true,rvv_ma_all_1s=true,vlen=

need_cross() {
    local target packages=("${base_packages[@]}" clang-19 lld-19 llvm-19) more
    for target; do
        if [[ -z ${cross_packages[$target]:-} ]]; then
            echo "dev: \"$target\" is not one of: ${!cross_packages[*]}" >&2
            exit 2
        fi
        read -ra more <<<"${cross_packages[$target]}"
        packages+=("${more[@]}")
    done
    need "${packages[@]}"
}

# cross_compile TARGET FILE...
cross_compile() {
    local directory=$builds/build-$1
    configure "$directory" --cross-file "$root/cross/$1.ini" -Dcli=disabled -Dwerror=true
    ninja -C "$directory" "${@:2}" >&2
}

# emulate TARGET QEMU_CPU PROGRAM ARGUMENT...
emulate() {
    local emulator
    read -ra emulator <<<"${emulators[$1]}"
    QEMU_CPU=$2 "${emulator[@]}" "$builds/build-$1/$3" "${@:4}"
}

# check_cpu TARGET QEMU_CPU BEST_KERNELS
check_cpu() {
    echo "== $1 $2"
    emulate "$1" "$2" tests/kernels/check-kernels &
    emulate "$1" "$2" tests/checksums/check-frames tests/checksums/frames.txt "$3"
    wait $!
}

# size_of_use FUNCTION: the bytes that are left when only what it uses is kept.
size_of_use() {
    local directory=$builds/build-cortex-m7
    ld.lld-19 -r --gc-sections -u "$1" -o "$directory/panel.o" \
        "$directory"/{cross/libpanel.a,src/libpellucid.a}
    llvm-size-19 "$directory/panel.o" | awk 'END { print $1 }'
}

# The library may call the compiler's helpers, and the parts of libc that need no system.
check_bare() {
    local library=$builds/build-cortex-m7/src/libpellucid.a others
    local allowed='pel_.*|__aeabi_.*|mem(chr|cmp|cpy|move|set)|str(chr|cmp|len|ncmp|spn|str)'
    allowed+='|(ceil|copysign|fabs|floor|fmax|fmin|fmod|round|sqrt|__fpclassify)[fd]?'
    echo "== cortex-m7"
    cross_compile cortex-m7 src/libpellucid.a
    others=$(llvm-nm-19 --undefined-only --format=just-symbols "$library" |
        sed -E "/^($allowed|.*:|)$/d")
    if [[ -n $others ]]; then
        echo "dev: with no operating system, the library cannot call: $others" >&2
        exit 1
    fi
}

check_target() {
    if [[ $1 == cortex-m7 ]]; then
        check_bare
        return
    fi
    cross_compile "$1" tests/kernels/check-kernels tests/checksums/check-frames
    case $1 in
    riscv64)
        check_cpu riscv64 rv64 swar
        check_cpu riscv64 "${rvv_cpu}128" rvv
        check_cpu riscv64 "${rvv_cpu}256" rvv
        check_cpu riscv64 "${rvv_cpu}1024" rvv
        ;;
    aarch64) check_cpu aarch64 cortex-a53 neon ;;
    armv6 | armv7)
        check_cpu "$1" cortex-a9 neon
        check_cpu "$1" max,neon=off swar
        ;;
    i686)
        check_cpu i686 max avx2
        emulate i686 qemu32 tests/checksums/check-frames tests/checksums/frames.txt vector
        ;;
    wasm32) check_cpu wasm32 "" simd128 ;;
    esac
}

test_cross() {
    local target
    (($# > 0)) || set -- riscv64 aarch64 armv6 i686 wasm32 cortex-m7
    need_cross "$@"
    cd "$root" || exit
    for target; do
        check_target "$target"
    done
    echo "Every target passed: $*"
}

task_checksums() {
    local directory=$builds/build-checksums
    need "${base_packages[@]}"
    configure "$directory" -Dcli=disabled
    ninja -C "$directory" tests/checksums/check-frames >&2
    "$directory/tests/checksums/check-frames" --print >"$directory/frames.txt"
    cp "$directory/frames.txt" "$root/tests/checksums/frames.txt"
}

count_target() {
    local directory=$builds/build-count-$1 pixman=$builds/build-pixman-$1 cpu=max
    if [[ $1 == riscv64 ]]; then
        cpu=${rvv_cpu}128
    fi
    need_cross "$1"
    [[ -f $pixman/pixman.ini ]] || "$root/cross/pixman.sh" "$1" "$pixman"
    configure "$directory" --cross-file "$root/cross/$1.ini" --cross-file "$pixman/pixman.ini" \
        -Dcli=disabled -Dtests=disabled
    ninja -C "$directory" cross/pellucid-count cross/libcount-plugin.so >&2
    echo "== $1: instructions a pixel at 568x1232 in RGB565, and the symbols with most of them"
    "${emulators[$1]%% *}" -cpu "$cpu" -plugin "$directory/cross/libcount-plugin.so" \
        "$directory/cross/pellucid-count" >"$directory/counts.txt"
    awk -v share=0.03 -f "$root/cross/count/report.awk" "$directory/counts.txt"
}

# Prints llvm-mca's cycles for one turn of each innermost loop of the hottest RVV kernels.
estimate_cycles() {
    local file
    echo "== riscv64: estimated cycles a turn on the SiFive X280, which is in order, with 512 bits"
    for file in walk format blend blur; do
        clang-19 --target=riscv64-linux-gnu -march=rv64gcv -O3 -S -o - -I"$root/include" -I"$root/src" \
            "$root/src/kernels/riscv/$file.c"
    done | awk -v wanted='^(pel_rvv_resample_in_walks|store_565|over|convolve)$' -f "$root/cross/count/loops.awk" |
        llvm-mca-19 -mtriple=riscv64 -mcpu=sifive-x280 -iterations=100 |
        awk '/Code Region/ { loop = $5; kind = $6 }
             /^Instructions:/ { size = $2 / 100 }
             /^Total Cycles:/ { printf "%-28s %-6s %3d instructions %4d cycles\n", loop, kind, size, $3 / 100 }'
}

task_count-cross() {
    local target
    (($# > 0)) || set -- riscv64 aarch64 armv7 cortex-m7 cortex-m55
    for target; do
        case $target in
        cortex-m3 | cortex-m7 | cortex-m55) count_watch "$target" ;;
        aarch64 | armv7) count_target "$target" ;;
        riscv64)
            count_target riscv64
            estimate_cycles
            ;;
        *)
            echo "dev: counts are for riscv64, aarch64, armv7 and cortex-m3, -m7 or -m55, not \"$target\"" >&2
            exit 2
            ;;
        esac
    done
}

task_footprint() {
    need_cross cortex-m7 armv7
    cross_compile cortex-m7 src/libpellucid.a cross/libpanel.a
    cross_compile armv7 cross/panel-memory
    echo "== Bytes of code and constants for a Cortex-M7"
    llvm-size-19 --totals "$builds/build-cortex-m7/src/libpellucid.a" | awk 'END { print "library", $1 }'
    echo "bands $(size_of_use panel_draw_bar)"
    echo "scene $(size_of_use panel_draw_scene)"
    echo "== A 480x480 RGB565 panel in bands, on 32-bit Arm"
    emulate armv7 cortex-a9 cross/panel-memory
}

# tidy_for CLANG_OPTIONS FILE...
tidy_for() {
    local options
    read -ra options <<<"$1"
    printf '%s\0' "${@:2}" | xargs -0 -I{} -P "$(nproc)" clang-tidy-19 --quiet {} -- \
        "${options[@]}" -std=c11 -Iinclude -Isrc -DISA_GEOMETRY_INIT=pel_geometry_init
}

# What no native build compiles.
lint_platforms() {
    need_cross riscv64 aarch64 cortex-m7
    cd "$root" || exit
    tidy_for "--target=riscv64-linux-gnu -march=rv64gcv" src/kernels/riscv/*.c
    tidy_for --target=riscv64-linux-gnu src/kernels/cpu.c
    tidy_for --target=aarch64-linux-gnu src/kernels/arm/neon.c
    tidy_for "--target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -isystem /usr/include/newlib" \
        src/kernels/arm/helium*.c src/kernels/lean.c src/kernels/swar/*.c
}
