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

tiers=("--sampling full" "--sampling 0.5" "--sampling 0.25" "--rung optics" "--rung effects")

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

# render_rim TIER OUT
render_rim() {
    local options
    read -ra options <<<"$1"
    "$pellucid" render scenes/glass/rim.json "${options[@]}" -o "$2"
}

draw_tiers() {
    local index nodes=""
    for index in "${!tiers[@]}"; do
        render_rim "${tiers[index]}" "$scratch/$index.png"
        nodes+='{"type": "group", "rect": ['$((8 + index * 368))', 8, 0, 0], "children": [
            {"type": "image", "source": "'$index'.png", "rect": [0, 0, 360, 576], "filter": "nearest"},
            {"type": "text", "text": "'${tiers[index]}'", "rect": [0, 584, 360, 40], "font": "28"}]},'
    done
    echo '{"size": [1848, 632], "background": "#1b1d22", "nodes": ['"$nodes"']}' >"$scratch/tiers.json"
    "$pellucid" render "$scratch/tiers.json" -o docs/glass/tiers.webp
}

# steepest_step TIER TOP: the largest difference in luma between neighbours along a row, in the top
# band of the pane whose edge is at row TOP of rim.json. The rim light and the corner are left out.
steepest_step() {
    render_rim "$1" - | od -An -v -tu1 -w4 | awk -v top="$2" -v width=180 '
        { x = (NR - 1) % width; depth = int((NR - 1) / width) - top }
        { luma = 0.0722 * $1 + 0.7152 * $2 + 0.2126 * $3; step = luma > last ? luma - last : last - luma }
        x > 75 && depth >= 11 && depth < 40 && step > most { most = step }
        { last = luma }
        END { printf "%.1f", most }'
}

step_table() {
    local tier regular thick
    printf "| Tier | \`regular\` | \`thick\` |\n|---|--:|--:|\n"
    for tier in "${tiers[@]}"; do
        regular=$(steepest_step "$tier" 12)
        thick=$(steepest_step "$tier" 150)
        echo "| \`$tier\` | $regular | $thick |"
    done
}

draw_pictures() {
    local name
    "$pellucid" render scenes/glass/backdrop.json -o scenes/glass/backdrop.jpg
    "$pellucid" render scenes/glass/mask.json -o scenes/glass/mask.png
    for name in presets frost bend tone light outlines merge press blur themes; do
        "$pellucid" render "scenes/glass/$name.json" --sampling full -o "docs/glass/$name.webp"
    done
    draw_tiers
    replace_table docs/tuning.md steps step_table
}

# shellcheck source=tools/docs-costs.sh
source tools/docs-costs.sh

[[ ${2:-} == costs ]] || draw_pictures
[[ ${2:-} == pictures ]] || measure_costs
