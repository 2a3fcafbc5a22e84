#!/usr/bin/env bash
# Checks the checker: on a copy of the headers, tools/abi.sh must allow each addition here and
# refuse each break.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$root/tools/abi.sh" store "$root" "$scratch/record"
failed=0

# expect allowed|refused WHAT FILE SED_SCRIPT
expect() {
    local verdict=allowed file=$scratch/tree/$3
    rm -rf "$scratch/tree"
    mkdir -p "$scratch/tree/src"
    cp -r "$root/include" "$scratch/tree"
    cp "$root/src/pellucid.map" "$scratch/tree/src"
    sed -i "$4" "$file"
    # So that no change is refused only because it does not compile, or allowed because it missed.
    cc -fsyntax-only -I"$scratch/tree/include" -x c "$scratch/tree/include/pellucid/pellucid.h"
    "$root/tools/abi.sh" check "$scratch/tree" "$scratch/record" >"$scratch/log" 2>&1 || verdict=refused
    if cmp -s "$file" "$root/$3"; then
        verdict="not made"
    fi
    if [[ $verdict != "$1" ]]; then
        cat "$scratch/log" >&2
        echo "$2 was $verdict, but should be $1" >&2
        failed=1
    fi
}

h=include/pellucid
expect allowed 'a new function' $h/scene.h '/pel_scene_root/a PEL_API int pel_scene_new(pel_scene *scene);'
expect allowed 'a new enumerator' $h/node.h 's/^} pel_fit;/, PEL_FIT_NEW = 99\n&/'
expect allowed 'a new macro' $h/base.h '/define PEL_MAX_THREADS/a #define PEL_MAX_NEW 1'
expect allowed 'a member at the end' $h/pixels.h 's/^} pel_pixels;/uint64_t added;\n&/'

expect refused 'a lost function' $h/scene.h '/pel_scene_root/d'
expect refused 'a changed parameter' $h/node.h 's/float opacity/double opacity/'
expect refused 'a member in the middle' $h/pixels.h '/int32_t width, height;/i uint64_t added;'
expect refused 'a swap of members' $h/pixels.h 's/int32_t width, height;/int32_t height, width;/'
expect refused 'a renamed member' $h/pixels.h 's/ptrdiff_t stride;/ptrdiff_t pitch;/'
expect refused 'a changed member in a struct that also grew' $h/pixels.h \
    's/int32_t width/float width/; s/^} pel_pixels;/uint64_t added;\n&/'
expect refused 'a frozen struct that grew' $h/base.h 's/^} pel_point;/float z;\n&/'
expect refused 'a changed enumerator' $h/style.h 's/PEL_PROFILE_SNELL = 1/PEL_PROFILE_SNELL = 2/'
expect refused 'a changed macro' $h/pixels.h 's/0x20203852U/0x20203841U/'
expect refused 'a changed symbol version' src/pellucid.map 's/PELLUCID_1/OTHER_1/'
exit "$failed"
