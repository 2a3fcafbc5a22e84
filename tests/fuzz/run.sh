#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh PROGRAM RUNS [LIBFUZZER_OPTION...] SEED_FOLDER...
# Tries RUNS inputs from a fixed seed. If PELLUCID_FUZZ_SECONDS is set, it searches for that long
# instead, and goes on from what the last search learnt. An input that fails is kept beside PROGRAM.
set -euo pipefail
program=$(realpath "$1")

if [[ -n ${PELLUCID_FUZZ_SECONDS:-} ]]; then
    corpus=$program.corpus
    length=("-max_total_time=$PELLUCID_FUZZ_SECONDS")
    mkdir -p "$corpus"
else
    corpus=$(mktemp -d)
    # Operands of comparisons include addresses, which differ from run to run.
    length=(-seed=1 "-runs=$2" -use_cmp=0 -reload=0 -verbosity=0)
    trap 'rm -rf "$corpus"' EXIT
fi
# By default libFuzzer fails with 77, which Meson takes for a test that was skipped.
"$program" "${length[@]}" -error_exitcode=1 -timeout=30 -print_funcs=0 -print_final_stats=1 \
    "-artifact_prefix=$program-" "$corpus" "${@:3}"
