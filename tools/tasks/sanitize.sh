# shellcheck shell=bash disable=SC2154
# For ./dev: the tests under sanitizers.

describe 'sanitize address [NAME...]' 'run the tests with assertions, ASan and UBSan'
describe 'sanitize memory [NAME...]' 'run those of the library with MSan'
describe 'sanitize thread' 'run the threaded ones with TSan'

sanitizer_options=(--buildtype=debugoptimized -Db_ndebug=false -Db_lundef=false)
library_only=(-Dcli=disabled -Dshell=disabled -Degl=disabled -Dtests=enabled)

# cached COMPILER: Meson adds ccache only to a compiler that it picks itself.
cached() {
    if has_command ccache; then
        echo "ccache $1"
    else
        echo "$1"
    fi
}

task_sanitize() {
    local kind=${1:-} options packages selection=(--timeout-multiplier=10)
    case $kind in
    address)
        packages=("${test_packages[@]}")
        want_shell "${shell_clients[@]}"
        options=("${test_options[@]}" "$shell_option" "-Db_sanitize=address,undefined"
            "-Dc_args=-fsanitize=float-cast-overflow -fno-sanitize-recover=all")
        ;;
    memory)
        # MSan must have instrumented all that runs, which leaves out the apps and their libraries.
        # Pixels that are painted over may be copied and mixed unwritten, but may decide nothing.
        packages=(libcmocka-dev clang-19 libclang-rt-19-dev llvm-19)
        options=("${library_only[@]}" -Db_sanitize=memory -Doptimization=2
            -Dc_args=-fno-sanitize-memory-param-retval)
        selection+=(--suite=library --suite=policy --suite=widgets)
        ;;
    thread)
        packages=(libcmocka-dev)
        options=(-Dcli=disabled -Dtests=enabled -Dthreads=enabled -Db_sanitize=thread)
        selection+=(--suite=threads)
        ;;
    *)
        usage >&2
        exit 2
        ;;
    esac
    shift
    need "${base_packages[@]}" "${packages[@]}"
    if [[ $kind == memory ]]; then
        local -x CC
        CC=$(cached "$(llvm_tool clang)")
    fi
    configure "$builds/build-$kind" "${sanitizer_options[@]}" "${options[@]}"
    if [[ $kind == address ]]; then
        ninja -C "$builds/build-$kind" >&2
    else
        # Only what the chosen tests need is built, by running each under a wrapper that does nothing.
        meson test -C "$builds/build-$kind" "${selection[@]}" --wrapper=true --quiet "$@" >&2
    fi
    # gcc 12's LeakSanitizer crashes at exit if it tracks the thread-local blocks of Mesa's drivers.
    ASAN_OPTIONS=intercept_tls_get_addr=0 UBSAN_OPTIONS=print_stacktrace=1 TSAN_OPTIONS=halt_on_error=1 \
        run_tests "$builds/build-$kind" "${selection[@]}" "$@"
}
