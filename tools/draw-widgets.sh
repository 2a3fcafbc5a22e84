#!/usr/bin/env bash
# Usage: tools/draw-widgets.sh DEMO_STILLS
# Redraws the pictures of docs/widgets.md from moments of the demo's tour, with the program
# demo-stills that is built beside pellucid. It needs ImageMagick and the webp tools.
set -euo pipefail
stills=$(realpath "${1:?usage: tools/draw-widgets.sh DEMO_STILLS}")
pictures=$(cd "$(dirname "$0")/.." && pwd)/docs/glass
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Times in the tour of apps/cli/demo/tour.c, in milliseconds.
lens=(10880 11150 11380 11640)
button_and_white=(9715 22500)
menu=(7450 7510 7570 8380)
controls=(17880 21360)

mapfile -t times < <(printf '%s\n' "${lens[@]}" "${button_and_white[@]}" "${menu[@]}" "${controls[@]}" | sort -n)
"$stills" 2 "${times[@]}"

# add_row GEOMETRY TIME...: that part of each of those stills, side by side.
rows=()
add_row() {
    local files=("${@:2}") row=row-${#rows[@]}.png
    convert "${files[@]/%/.png}" -crop "$1" +repage -bordercolor white -border 4 +append -resize 1800 "$row"
    rows+=("$row")
}

save() {
    convert "${rows[@]}" -append whole.png
    cwebp -quiet -m 6 -sharp_yuv -q 85 whole.png -o "$pictures/$1.webp"
    rows=()
}

add_row 1136x264+0+2200 "${lens[@]:0:2}"
add_row 1136x264+0+2200 "${lens[@]:2:2}"
add_row 1136x264+0+2200 "${button_and_white[@]}"
save lens

add_row 1136x624+0+1600 "${controls[@]}"
add_row 680x720+456+140 "${menu[@]}"
save controls
