# shellcheck shell=bash disable=SC2154
# For ./dev: the benchmarks.

describe 'bench [WORKLOAD...] [--isa NAME]' 'measure beside pixman, OpenCV, libyuv and llvmpipe'
describe 'bench replay' "replay a frame's jobs on eight ideal workers"
describe 'figures [JSON]' "measure the docs' figures, or read them from a run, and rewrite them"
describe 'counts [--save | WORKLOAD...]' 'count instructions, and compare them with the baseline'

bench_packages=("${gl_packages[@]}" g++ libpixman-1-dev libopencv-imgproc-dev libyuv-dev libjansson-dev
    libcairo2-dev valgrind)
bench_options=(--buildtype=release -Dbench=enabled -Dcli=disabled -Degl=enabled -Dtests=disabled)
bench_program=bench/pellucid-bench

build_bench() {
    need "${base_packages[@]}" "${bench_packages[@]}"
    configure "$builds/build-bench" "${bench_options[@]}"
    ninja -C "$builds/build-bench" "$bench_program" >&2
}

task_bench() {
    local build=$builds/build-bench
    build_bench
    if [[ $* == replay ]]; then
        ninja -C "$build" bench/pellucid-replay >&2
        "$build/bench/pellucid-replay"
        return
    fi
    "$build/$bench_program" --json "$build/speed.json" --chart "$build/speed.svg" "$@"
}

task_figures() {
    local build=$builds/build-bench pages
    if (($# > 0)); then
        build_bench
    else
        task_bench --headlines --seconds 2
    fi
    mapfile -t pages < <(grep -l '<!-- bench: ' "$root/README.md" "$root"/docs/*.md)
    "$build/$bench_program" --publish "${1:-$build/speed.json}" "$root/cross/watch/counts.txt" \
        "$root/docs/speed.svg" "${pages[@]}"
    echo "Rewrote docs/speed.svg ${pages[*]#"$root"/}"
}

# callgrind runs no AVX-512, and shows a program the same processor on any that has AVX2.
counted_isa() {
    case $(uname -m) in
    x86_64) echo avx2 ;;
    aarch64) echo neon ;;
    *) echo scalar ;;
    esac
}

# count_frames BUILD WORKLOAD...: prints the compiler, then a count and a title a line. The profiles
# are left in BUILD/counts.
count_frames() {
    local profiles=$1/counts number
    rm -rf "$profiles"
    mkdir "$profiles"
    # callgrind counts each byte of a `rep movsb` as an instruction, so libc must not use it.
    GLIBC_TUNABLES=glibc.cpu.x86_rep_movsb_threshold=0x7fffffff:glibc.cpu.x86_rep_stosb_threshold=0x7fffffff \
        valgrind --quiet --tool=callgrind --instr-atstart=no --collect-atstart=no \
        --callgrind-out-file="$profiles/frames" "$1/$bench_program" --count --isa "$(counted_isa)" "${@:2}" ||
        return
    for ((number = 1; ; number++)); do
        [[ -f $profiles/frames.$number ]] || break
        awk '/^desc: Trigger: / { title = substr($0, length("desc: Trigger: Client Request: ") + 1) }
            /^totals: / { printf "%10d  %s\n", $2, title }' "$profiles/frames.$number"
    done
}

# The stored counts are one compiler's. For another, count the commit that stored them.
count_baseline_commit() {
    local commit source=$builds/build-bench/baseline
    if ! commit=$(git -C "$root" log -1 --format=%H -- bench/counts.txt) || [[ -z $commit ]]; then
        echo "dev: bench/counts.txt is for another compiler, and there is no history to count" >&2
        return 1
    fi
    echo "dev: bench/counts.txt is for another compiler; counting commit ${commit:0:10} with this one" >&2
    rm -rf "$source"
    mkdir "$source"
    git -C "$root" archive "$commit" | tar -x -C "$source"
    root=$source configure "$source/build" "${bench_options[@]}"
    ninja -C "$source/build" "$bench_program" >&2
    count_frames "$source/build"
}

task_counts() {
    local build=$builds/build-bench baseline=$root/bench/counts.txt
    build_bench
    if (($# > 0)) && [[ $1 != --save ]]; then
        count_frames "$build" "$@"
        echo "For callgrind_annotate, the profiles are in $build/counts."
        return
    fi
    count_frames "$build" >"$build/counts.txt"
    if (($# > 0)); then
        tee "$baseline" <"$build/counts.txt"
        return
    fi
    if [[ $(head -n 1 "$baseline") != "$(head -n 1 "$build/counts.txt")" ]]; then
        baseline=$build/baseline.txt
        count_baseline_commit >"$baseline"
    fi
    awk -f "$root/tools/compare-counts.awk" "$baseline" "$build/counts.txt"
}
