#!/usr/bin/env bash
# Usage: run.sh BUILD_DIRECTORY [PATTERN]
# Runs the Wayland conformance suite on a shell that was built with ASan, and leaves wlcs.log there.
# The tests that fail must be exactly those of expected-failures.txt.
set -euo pipefail
expected=$(cd "$(dirname "$0")" && pwd)/expected-failures.txt
cd "$1"
module=$PWD/tests/shell/libshell_wlcs.so
shards=$((2 * $(nproc)))
XDG_RUNTIME_DIR=$(mktemp -d)
trap 'rm -rf "$XDG_RUNTIME_DIR"' EXIT
export XDG_RUNTIME_DIR ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=halt_on_error=1

suite() {
    LD_PRELOAD="$(cc -print-file-name=libasan.so) $module" \
        "$(pkg-config --variable=test_runner wlcs).asan" "$module" --gtest_filter="$1" "${@:2}" 2>&1
}

# named VERDICT: the tests that have it in the log.
named() {
    sed -nE "s/^\[ *$1 *\] ([^ ,]+).*ms\)$/\1/p" wlcs.log | sort -u
}

for ((shard = 0; shard < shards; shard++)); do
    GTEST_TOTAL_SHARDS=$shards GTEST_SHARD_INDEX=$shard suite "${2:-*}" >"wlcs-$shard.part" &
done
wait
cat wlcs-*.part >wlcs.log
rm wlcs-*.part

listed=$(suite "${2:-*}" --gtest_list_tests | awk '/^[^ ]/ {group = $1} /^ / {print group $1}' |
    grep -v DISABLED_ | sort)
excused=$(grep -xEf <(grep -vE '^(#|$)' "$expected") <<<"$listed" || true)
complaints=$(
    comm -23 <(named FAILED) <(echo "$excused") | sed 's/^/Failed: /'
    comm -12 <(named OK) <(echo "$excused") | sed 's/^/Passed, but is listed as a failure: /'
    comm -13 <(named '[A-Z]*') <(echo "$listed") | sed 's/^/Did not finish: /'
    grep -a 'did not end cleanly' wlcs.log || true
)
echo "$(named OK | wc -l) passed, $(named FAILED | wc -l) failed, and $(named SKIP | wc -l) need a protocol" \
    "that the shell does not offer"
if [[ -n $complaints || -z $listed ]]; then
    echo "${complaints:-No test has such a name.}" >&2
    exit 1
fi
echo "Every failure is an expected one."
