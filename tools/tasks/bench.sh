# shellcheck shell=bash disable=SC2154
# For ./dev: the benchmarks.

describe 'bench [WORKLOAD...] [--isa NAME]' 'measure beside pixman, OpenCV and llvmpipe'

bench_packages=("${gl_packages[@]}" g++ libpixman-1-dev libopencv-imgproc-dev)

task_bench() {
    need "${base_packages[@]}" "${bench_packages[@]}"
    compile "$builds/build-bench" --buildtype=release -Dbench=enabled -Dcli=disabled \
        -Degl=enabled -Dtests=disabled
    "$builds/build-bench/bench/pellucid-bench" "$@"
}
