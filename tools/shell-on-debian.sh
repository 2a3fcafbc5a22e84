#!/usr/bin/env bash
# Usage: tools/shell-on-debian.sh 0.18|0.19|0.20 DIRECTORY [MIRROR]
# As root: builds, tests and tidies the shell and the wlr_scene adapter in a Debian that has that
# wlroots: trixie for 0.18, or else sid. It is made in DIRECTORY the first time, and used again.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
series=${1:-}
case $series:${2:+given} in
0.18:given) suite=trixie ;;
0.19:given | 0.20:given) suite=sid ;;
*)
    sed -n '2,4s/^# //p' "$0" >&2
    exit 2
    ;;
esac
system=$(realpath -m "$2")

if [[ ! -f $system/etc/debian_version ]]; then
    debootstrap --variant=minbase "$suite" "$system" "${@:3}"
fi
DEBIAN_FRONTEND=noninteractive chroot "$system" apt-get install -qq --no-install-recommends \
    "libwlroots-$series-dev" wayland-protocols gcc libc6-dev meson ninja-build pkg-config ccache \
    clang-tidy-19 libjansson-dev libpng-dev libjpeg-dev libwebp-dev libexif-dev liblcms2-dev \
    libpango1.0-dev libcmocka-dev fonts-inter fonts-dejavu-core foot weston grim wtype \
    wl-clipboard swaybg swayidle swaylock wlopm wvkbd

rm -rf "$system/pellucid"
mkdir "$system/pellucid"
# With new times, since a file may have changed while the last copy was being built.
git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null --ignore-failed-read -T - -c | tar -C "$system/pellucid" -x --touch

# The tests need /proc and terminals. Both are mounted in a namespace that ends with them.
# shellcheck disable=SC2016
unshare --mount --root="$system" --mount-proc /bin/sh -ec '
    mount -t devpts -o ptmxmode=666 devpts /dev/pts
    test -d "/build-$1" || meson setup "/build-$1" /pellucid -Dwlroots="$1" -Dshell=enabled \
        -Dwlr_scene=enabled -Dtests=enabled -Dwerror=true -Doptimization=1 -Db_ndebug=false \
        -Db_sanitize=address,undefined -Db_lundef=false
    cd "/build-$1"
    ninja build.ninja
    ninja -t targets all | grep -oE "^(pellucid-shell|tests/(shell|wlr_scene)/[a-z_]+):" | tr -d : |
        xargs ninja
    meson test --no-rebuild --suite=shell --suite=wlr_scene --print-errorlogs
    grep -rlE "WLR_VERSION_MINOR|BACKGROUND_EFFECT" /pellucid --include="*.c" >sources
    ls /pellucid/apps/shell/lock.c /pellucid/apps/shell/background_effect.c \
        /pellucid/adapters/wlr_scene/example/compositor.c >>sources
    sed "s|^|..|" sources | grep -oF -f - compile_commands.json | sort -u |
        xargs -n 2 -P "$(nproc)" clang-tidy-19 --quiet -p .' - "$series"
