#!/usr/bin/env bash
# Usage: tools/draw-tour.sh PELLUCID
# Records the demo's tour, and keeps a part of each page as docs/demo.webp, in about 3 MB.
# It needs ImageMagick and the webp tools.
set -euo pipefail
pellucid=$(realpath "${1:?usage: tools/draw-tour.sh PELLUCID}")
picture=$(cd "$(dirname "$0")/.." && pwd)/docs/demo.webp
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The recording stores only what changed, so a large frame is one in which the whole screen moves.
moving_bytes=16000
moving_quality=45
resting_quality=80

is_kept() {
    (($1 < 1380 || ($1 >= 4900 && $1 < 9300) || ($1 >= 10800 && $1 < 12900) ||
        ($1 >= 15900 && $1 < 20200)))
}

"$pellucid" demo --record --scale 0.5 >/dev/null
convert pellucid-demo.webp -coalesce -alpha off %d.ppm
mapfile -t frames < <(webpmux -info pellucid-demo.webp | awk '/^ *[0-9]+:/ { print $10, $5, $6, $7, $9 }')

arguments=() time=0 cut=1
for index in "${!frames[@]}"; do
    read -r bytes x y duration blend <<<"${frames[index]}"
    read -r next_bytes _ <<<"${frames[index + 1]:-0}"
    if ! is_kept "$time"; then
        cut=1
    elif ((cut || bytes >= moving_bytes)); then
        quality=$((next_bytes >= moving_bytes ? moving_quality : resting_quality))
        cwebp -quiet -m 6 -sharp_yuv -q "$quality" "$index.ppm" -o "$index.webp"
        arguments+=(-frame "$index.webp" "+$duration+0+0+0-b")
        cut=0
    else
        webpmux -get frame $((index + 1)) pellucid-demo.webp -o "$index.webp" 2>/dev/null
        arguments+=(-frame "$index.webp" "+$duration+$x+$y+0$([[ $blend == yes ]] && echo + || echo -)b")
    fi
    time=$((time + duration))
done
webpmux "${arguments[@]}" -loop 0 -o "$picture"
