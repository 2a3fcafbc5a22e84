#!/usr/bin/env bash
# Usage: tools/shell-on-debian.sh trixie|sid DIRECTORY [MIRROR]
# As root: builds the shell and runs its tests in a Debian of that suite, which has wlroots 0.18
# or 0.20. The system is made in DIRECTORY the first time, and used again afterwards.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
suite=${1:-}
case $suite:${2:+given} in
trixie:given) wlroots=libwlroots-0.18-dev ;;
sid:given) wlroots=libwlroots-0.20-dev ;;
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
    "$wlroots" wayland-protocols gcc libc6-dev meson ninja-build pkg-config libjansson-dev \
    libpng-dev libjpeg-dev libwebp-dev libpango1.0-dev libcmocka-dev fonts-inter fonts-dejavu-core \
    foot weston grim wtype wl-clipboard swaybg swayidle swaylock wlopm wvkbd

mkdir -p "$system/pellucid"
git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null --ignore-failed-read -T - -c | tar -C "$system/pellucid" -x

# The tests need /proc and terminals. Both are mounted in a namespace that ends with them.
unshare --mount --root="$system" --mount-proc /bin/sh -ec '
    mount -t devpts -o ptmxmode=666 devpts /dev/pts
    test -d /build || meson setup /build /pellucid -Dshell=enabled -Dtests=enabled -Dwerror=true
    ninja -C /build pellucid-shell tests/shell/client tests/shell/shell_desktop \
        tests/shell/shell_faults tests/shell/shell_gestures
    meson test -C /build --no-rebuild --suite=shell --print-errorlogs'
