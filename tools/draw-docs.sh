#!/usr/bin/env bash
# Redraws the pictures of docs/glass.md and docs/tuning.md, and measures their tables again.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

if (($# < 1)) || [[ ! ${2:-all} =~ ^(all|pictures|costs)$ ]]; then
    echo "Usage: tools/draw-docs.sh PELLUCID [pictures|costs]" >&2
    exit 2
fi
pellucid=$(realpath "$1")
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# replace_table PAGE NAME COMMAND...: its output goes between <!-- NAME --> and <!-- end -->.
replace_table() {
    "${@:3}" >"$scratch/table"
    awk -v marker="<!-- $2 -->" -v table="$scratch/table" '
        $0 == "<!-- end -->" { inside = 0 }
        !inside { print }
        $0 == marker { inside = 1; while ((getline line <table) > 0) print line }
    ' "$1" >"$scratch/page"
    cat "$scratch/page" >"$1"
}

draw_pictures() {
    local name
    "$pellucid" render scenes/glass/backdrop.json -o scenes/glass/backdrop.jpg
    "$pellucid" render scenes/glass/mask.json -o scenes/glass/mask.png
    for name in presets auto rims frost bend tone light outlines merge press blur desktop themes poses; do
        "$pellucid" render "scenes/glass/$name.json" --sampling full -o "docs/glass/$name.webp"
    done
}

# shellcheck source=tools/docs-costs.sh
source tools/docs-costs.sh

[[ ${2:-} == costs ]] || draw_pictures
[[ ${2:-} == pictures ]] || measure_costs
