# shellcheck shell=bash disable=SC2154
# For ./dev: warnings, style and static checks.

describe lint 'check warnings, style, headers, the ABI and installation'

# files PATTERN...: the project's own files of these names, each ended by a NUL.
files() {
    local pattern
    for pattern; do
        find adapters apps bench cross examples include src tests tools web -name "$pattern" -print0
    done
}

# lint_examples_as_cplusplus COMPILER...: C++ warns of any other library's struct that is set with {0}.
lint_examples_as_cplusplus() {
    local compiler libraries
    read -ra libraries < <(pkg-config --cflags cairo pixman-1 sdl2 | sed 's/-I/-isystem /g')
    for compiler; do
        "$compiler" -x c++ -std=c++20 -fsyntax-only -Wall -Wextra -Wpedantic -Werror \
            -Wno-missing-field-initializers -Iinclude "${libraries[@]}" examples/*.c
    done
}

task_lint() {
    need "${base_packages[@]}" "${test_packages[@]}" "${bench_packages[@]}" shellcheck \
        "${install_check_packages[@]}" clang-19 clang-format-19 clang-tidy-19
    want_shell
    local clang everything=("${test_options[@]}" "$shell_option" -Dbench=enabled -Dwerror=true)
    clang=$(llvm_tool clang)
    cd "$root" || exit

    echo "== Style and layers"
    files '*.[ch]' '*.[ch]pp' | xargs -0 "$(llvm_tool clang-format)" --dry-run --Werror
    files '*.sh' | xargs -0 shellcheck --external-sources dev .ci/run
    lint_cmake
    tools/check-includes.sh
    tools/check-shell-includes.sh

    echo "== gcc's warnings"
    CC=gcc CXX=g++ compile "$builds/build-gcc" "${everything[@]}" --buildtype=release

    echo "== The library as its users get it"
    tools/check-headers.sh gcc "$clang"
    lint_examples_as_cplusplus g++ "${clang/clang/clang++}"
    tools/check-install.sh "$builds/build-gcc"
    tools/check-subproject.sh

    echo "== The API: its reference, and its ABI"
    lint_api "$builds/build-gcc/src/libpellucid.so"

    echo "== clang's warnings, and clang-tidy"
    # clang-tidy parses all that clang would, so only the generated headers are built.
    CC=$clang CXX=${clang/clang/clang++} configure "$builds/build-clang" "${everything[@]}" \
        --buildtype=plain -Db_ndebug=false
    ninja -C "$builds/build-clang" build.ninja >/dev/null
    ninja -C "$builds/build-clang" -t targets all | sed -n 's/^\(.*\.h\): CUSTOM_COMMAND.*/\1/p' |
        xargs -r ninja -C "$builds/build-clang" >&2
    tools/tidy.sh "$(llvm_tool clang-tidy)" "$builds/build-clang"
    lint_platforms
    lint_windows
    lint_web
    echo "Lint found nothing."
}
