# shellcheck shell=bash disable=SC2154
# For ./dev: what is made from the public headers.

describe reference 'write docs/api.md, after a change to a header'
describe release-api 'store the ABI and the headers of a release, which later ones must honour'

abi_packages=(gcc libc6-dev binutils abigail-tools)

write_reference() {
    awk -f "$root/tools/reference.awk" "$root/include/pellucid/pellucid.h"
}

task_reference() {
    write_reference >"$root/docs/api.md"
}

task_release-api() {
    need "${abi_packages[@]}"
    "$root/tools/abi.sh" store "$root" "$root/tests/compat/abi"
    "$root/tools/freeze-header.sh" "$root/tests/compat/programs"
}

# lint_api LIBRARY
lint_api() {
    need "${abi_packages[@]}"
    if ! write_reference | diff -u "$root/docs/api.md" - >&2; then
        echo "dev: docs/api.md is out of date; run ./dev reference" >&2
        exit 1
    fi
    if [[ $(getconf LONG_BIT) == 64 ]]; then
        "$root/tools/abi.sh" check "$root" "$root/tests/compat/abi" "$1"
    fi
    "$root/tests/compat/abi-rules.sh"
}
