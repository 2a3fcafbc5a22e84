#!/usr/bin/env bash
# Usage: count-changes.sh SOURCE
# Fewer than 30 lines may differ between the example with Pellucid and without, removed ones too.
set -euo pipefail

variant() {
    awk -v with="$2" '
        /^#if WITH_PELLUCID$/ { skip = !with; next }
        /^#else$/ { skip = with; next }
        /^#endif$/ { skip = 0; next }
        !skip' "$1"
}

changed=$({ diff <(variant "$1" 0) <(variant "$1" 1) || true; } | grep -c '^[<>]')
echo "$changed lines differ"
((changed < 30)) && [[ $(variant "$1" 0) != *pel_* ]]
