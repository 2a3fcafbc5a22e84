# shellcheck shell=bash disable=SC2154
# For ./dev: the whole blur command beside those of other programs.

describe 'bench-photo [JPEG]' 'time pellucid blur beside vips and ImageMagick'

# The project's photographs at their own resolution, tiled to 12 megapixels.
make_photograph() {
    local photos=("$root"/scenes/photos/*.jpg)
    cp "${photos[@]}" .
    vips arrayjoin "${photos[*]##*/}" tile.v --across 2 --hspacing 568 --vspacing 570
    vips replicate tile.v tiles.v 4 3
    vips crop tiles.v 'in.jpg[Q=92,subsample-mode=on]' 0 0 4000 3000
}

# A peer must have drawn the same blur, away from the edges, where each has its own rule.
check_blur() {
    local margin=80 width height difference
    width=$(($(vipsheader -f width ours.png) - 2 * margin))
    height=$(($(vipsheader -f height ours.png) - 2 * margin))
    vips subtract ours.png "$1" signed.v
    vips abs signed.v difference.v
    vips crop difference.v inside.v "$margin" "$margin" "$width" "$height"
    difference=$(LC_ALL=C vips avg inside.v)
    echo "$1 differs from ours by $difference levels on average"
    awk -v difference="$difference" 'BEGIN { exit difference > 3 }'
}

task_bench-photo() (
    need libvips-tools imagemagick hyperfine
    task_build
    local photograph=${1:+$(realpath "$1")} magick=convert format
    PATH=$(realpath "$builds/build"):$PATH
    ! has_command magick || magick=magick
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch" || exit
    if [[ -n $photograph ]]; then
        cp "$photograph" in.jpg
    else
        make_photograph
    fi
    # All write JPEG at quality 92 with full colour resolution. Each keeps its own PNG settings.
    for format in png jpg; do
        local vips_options='' magick_options=''
        if [[ $format == jpg ]]; then
            vips_options='[Q=92,subsample-mode=off]'
            magick_options='-quality 92 -sampling-factor 1x1 '
        fi
        hyperfine --shell=none --warmup 1 --runs 3 \
            "pellucid blur in.jpg --sigma 20 -o ours.$format" \
            "vips gaussblur in.jpg vips.$format$vips_options 20" \
            "$magick in.jpg -blur 0x20 ${magick_options}magick.$format"
        wc -c {ours,vips,magick}."$format"
        check_blur "vips.$format"
        check_blur "magick.$format"
    done
)
