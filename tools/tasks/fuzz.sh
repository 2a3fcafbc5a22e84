# shellcheck shell=bash disable=SC2154
# For ./dev: the targets of tests/fuzz, under libFuzzer with ASan and UBSan.

describe 'fuzz [TARGET [SECONDS]]' 'fuzz briefly from a fixed seed, or search for so long'

task_fuzz() {
    local directory=$builds/build-fuzz selection=(--suite=fuzz) programs
    local flags="-fsanitize=fuzzer-no-link -fno-sanitize-recover=all"
    flags+=" -fsanitize-coverage-ignorelist=$root/tests/fuzz/unguided.txt"
    need "${base_packages[@]}" "${command_packages[@]}" libcmocka-dev clang-19 libclang-rt-19-dev llvm-19
    want_shell
    CC=${CC:-$(cached "$(llvm_tool clang)")} configure "$directory" "${sanitizer_options[@]}" \
        -Doptimization=1 -Db_sanitize=address,undefined "-Dc_args=$flags" -Dfuzz=true \
        -Dtests=auto -Dcli=enabled -Dviewer=disabled -Degl=disabled "$shell_option"
    ninja -C "$directory" build.ninja >/dev/null
    mapfile -t programs < <(ninja -C "$directory" -t targets all |
        sed -n "s|^\(tests/fuzz/fuzz-${1:-[a-z_-]*}\): .*|\1|p")
    if ((${#programs[@]} == 0)); then
        echo "dev: tests/fuzz has no target \"${1:-}\"" >&2
        exit 2
    fi
    ninja -C "$directory" "${programs[@]}" >&2
    if (($# > 0)); then
        selection+=("fuzz-$1" --verbose --timeout-multiplier=0)
    fi
    PELLUCID_FUZZ_SECONDS=${2:-} UBSAN_OPTIONS=print_stacktrace=1 run_tests "$directory" "${selection[@]}"
}
