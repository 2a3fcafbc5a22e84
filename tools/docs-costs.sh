# shellcheck shell=bash disable=SC2154
# For tools/draw-docs.sh, which sets $pellucid and $scratch: the tables of what glass costs.

pane_rect='"rect": [14, 20, 160, 80]'
plain_style='"blur": 1.5, "band": 18, "depth": 20, "specular": 0.5'

# write_scene FILE NODE: the node over a photograph that scrolls, unscaled, in every frame.
write_scene() {
    cat >"$scratch/$1" <<END
{"size": [189, 120], "scale": 3, "nodes": [
  {"type": "group", "scale": 0.333333333, "children": [
    {"type": "image", "source": "brushes.jpg",
     "animate": {"rect": [[0, [0, 0, 568, 1232]], [2000, [0, -720, 568, 1232]]]}}]},
  $2]}
END
}

# glass STYLE [KEYS]
glass() {
    echo '{"type": "glass", "radius": 32, '"$pane_rect"', "style": '"$1${2:+, $2}}"
}

blur() {
    echo '{"type": "blur", "radius": 32, '"$pane_rect, $1}"
}

# compare SCENE OTHER_ARGUMENTS: the second's time over the first's, with its quartiles.
compare() {
    local report pattern='takes ([0-9.]+)x .*quartiles ([0-9.]+) to ([0-9.]+)'
    report=$(cd "$scratch" && "$pellucid" bench "$1" --frames 1200 --vs "$2")
    if [[ ! $report =~ $pattern ]]; then
        echo "draw-docs: the machine is too busy to measure on" >&2
        return 1
    fi
    printf '%s (%s–%s)' "${BASH_REMATCH[@]:1}"
}

# ratio NODE OTHER_NODE
ratio() {
    write_scene first.json "$1"
    write_scene second.json "$2"
    compare first.json second.json
}

table_head() {
    printf '| %s | Time |\n|---|--:|\n' "$1"
}

# row LABEL RATIO_ARGUMENT...
row() {
    local figure
    figure=$(ratio "${@:2}")
    echo "| $1 | $figure |"
}

preset_table() {
    local preset control
    control='{"type": "group", "theme": {"effects": false}, "children": ['$(glass '"regular"')']}'
    table_head Preset
    for preset in regular auto clear chrome thick lens; do
        row "\`$preset\`" "$control" "$(glass "\"$preset\"")"
    done
}

# changed STYLE_KEYS [KEYS]: a pane that inherits the rest of its style from the plain one.
changed() {
    echo '{"type": "group", "theme": {"style": {'"$plain_style"'}}, "children": ['"$(glass "{$1}" "${2:-}")]}"
}

parameter_table() {
    local change shadow='"shadow": {"offset": [0, 4]}'
    table_head Change
    for change in '"blur": 0' '"blur": 0.6' '"blur": 8' '"scatter": 16' \
        '"wide": 10, "fine_share": 0.6' '"wide": 10, "fine_share": 0.6, "high_pass": true' \
        '"band": 0' '"band": 9' '"band": 36' '"depth": 40' '"profile": "snell", "ior": 1.9' \
        '"dispersion": 0.1' '"mirror": 0.2' '"zoom": 1.3' \
        '"saturation": 1.5, "tint": "#fff6", "lift": 0.1' '"specular": 0' \
        '"bevel": 4, "fresnel": 0.2, "contour": 0.3'; do
        row "\`${change//\"/}\`" "$(changed "")" "$(changed "$change")"
    done
    row "a \`shadow\`" "$(changed "")" "$(changed "" "$shadow")"
    row "a \`shadow\`, and \`shadow_inside: 1\`" "$(changed "")" "$(changed '"shadow_inside": 1' "$shadow")"
}

node_table() {
    local plain drops
    local path='"path": "M32 0h96a32 32 0 0 1 32 32v16a32 32 0 0 1-32 32h-96a32 32 0 0 1-32-32v-16a32 32 0 0 1 32-32", "path_box": [160, 80]'
    local resizing='"animate": {"rect": [[0, [14, 20, 160, 80]], [2000, [14, 20, 120, 80]]]}'
    plain=$(changed "")
    drops='{"type": "group", "merge": 24, "theme": {"style": {'$plain_style'}}, "children": [
        {"type": "glass", "rect": [14, 20, 78, 80], "radius": 32},
        {"type": "glass", "rect": [96, 20, 78, 80], "radius": 32}]}'
    table_head Change
    row "\`corner_power: 4\`" "$plain" "$(changed "" '"corner_power": 4')"
    row "the same outline as a \`path\`" "$plain" "$(changed "" "$path")"
    row "a \`mask\` (the ampersand, stretched)" "$plain" "$(changed "" '"mask": "mask.png"')"
    row "two merged halves" "$plain" "$drops"
    row "a new width in every frame" "$plain" "$(changed "" "$resizing")"
    row "the same, as a \`path\`" "$plain" "$(changed "" "$path, $resizing")"
    row "a \`press\`" "$plain" "$(changed "" '"press": {"point": [50, 40]}')"
    row "\`materialize\` rising from 0 to 1" "$plain" \
        "$(changed "" '"animate": {"materialize": [[0, 0], [2000, 1]]}')"
}

blur_table() {
    local change
    table_head "Blur node"
    for change in '"sigma": 1' '"sigma": 24' '"sigma": 6, "noise": 0.1' \
        '"sigma": 6, "mask": "mask.png"' '"sigma": 6, "progressive": {"type": "linear"}' \
        '"sigma": 6, "progressive": {"type": "radial"}'; do
        row "\`${change//\"/}\`" "$(blur '"sigma": 6')" "$(blur "$change")"
    done
}

theme_table() {
    local key pane
    pane=$(glass '"regular"')
    table_head Theme
    for key in dark reduce_transparency increase_contrast; do
        row "\`$key\`" "$pane" '{"type": "group", "theme": {"'$key'": true}, "children": ['"$pane]}"
    done
}

# Each rung beside the others, over what the panes then add to the time of a frame.
draw_ladder() {
    local rung time share full nodes="" left=8
    sed '/"type": "glass"/s/"glass"/"group"/;s/, "style": "[a-z]*"//;s|\.\./photos/||' \
        scenes/glass/ladder.json >"$scratch/bare.json"
    sed 's|\.\./photos/||' scenes/glass/ladder.json >"$scratch/ladder.json"
    for rung in full sampling optics frost effects; do
        "$pellucid" render "$scratch/ladder.json" --rung "$rung" -o "$scratch/$rung.png"
        time=$(compare bare.json "ladder.json --rung $rung")
        time=${time%% *}
        full=${full:-$time}
        share=$(awk -v time="$time" -v full="$full" 'BEGIN { printf "%.0f", 100 * (time - 1) / (full - 1) }')
        nodes+='{"type": "group", "rect": ['$left', 8, 0, 0], "children": [
            {"type": "image", "source": "'$rung'.png", "rect": [0, 0, 368, 600]},
            {"type": "text", "text": "'"$rung: $share%"'", "rect": [0, 608, 368, 40], "font": "28"}]},'
        left=$((left + 376))
    done
    echo '{"size": ['$left', 656], "background": "#1b1d22", "nodes": ['"$nodes"']}' >"$scratch/rungs.json"
    "$pellucid" render "$scratch/rungs.json" -o docs/glass/ladder.webp
}

measure_costs() {
    local name
    cp scenes/photos/brushes.jpg scenes/glass/mask.png "$scratch"
    for name in preset parameter node blur theme; do
        replace_table docs/glass.md "$name costs" "${name}_table"
    done
    draw_ladder
}
