#!/usr/bin/env bash
# Holds the direction of includes. A folder of src/ includes only itself and earlier ones, and the
# back ends never reach scene/, not even through another header. The apps, examples, benchmarks
# and library tests see only the public headers, and the widgets only those and base/.
set -euo pipefail
tools=$(cd "$(dirname "$0")" && pwd)
cd "${1:-$tools/..}"

find adapters apps bench examples include src tests/library \( -name '*.[ch]' -o -name '*.[ch]pp' \) -print0 |
    xargs -0 awk -v order='base kernels shape scene policy look lean resolve cache list plan fill cpu gles render widgets' \
        -f "$tools/includes.awk"
