# shellcheck shell=bash disable=SC2154
# For ./dev: newer Debians in folders of their own, for the versions of wlroots that they have.

describe 'test wlroots [SERIES [NAME...]]' 'test the shell and the adapter on 0.18, 0.19 or 0.20, with ASan'
describe 'test wlcs [PATTERN]' 'run the Wayland conformance suite on the shell'
describe 'debian SERIES COMMAND...' 'run a command in the Debian of that wlroots, at /pellucid'

# use_debian SERIES [PACKAGE...]: makes that wlroots' Debian unless it exists. Sets debian_root, and
# debian_build, which is seen as /build from within. Checkouts with the same PELLUCID_DEBIAN_ROOTS
# share the roots.
use_debian() {
    local suite packages
    case ${1:-} in
    0.18) suite=trixie ;;
    0.19 | 0.20) suite=sid ;;
    *)
        echo "dev: the series of wlroots are 0.18, 0.19 and 0.20" >&2
        exit 2
        ;;
    esac
    debian_root=${PELLUCID_DEBIAN_ROOTS:-$builds}/build-$suite
    debian_build=$builds/build-wlroots-$1
    packages=("libwlroots-$1-dev" "${base_packages[@]}" wayland-protocols "${shell_clients[@]}"
        libjansson-dev libpng-dev libjpeg-dev libwebp-dev libexif-dev liblcms2-dev libpango1.0-dev
        libgif-dev libcmocka-dev fonts-inter clang-tidy-19 wlcs "${@:2}")
    if [[ ! -d $debian_root ]]; then
        need mmdebstrap
        echo "dev: making Debian $suite in $debian_root" >&2
        as_root rm -rf --one-file-system "$debian_root.part"
        as_root mmdebstrap --quiet --variant=apt --dpkgopt=force-unsafe-io \
            --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
            "$suite" "$debian_root.part"
        as_root mkdir "$debian_root.part"/{pellucid,build}
        as_root mv "$debian_root.part" "$debian_root"
    fi
    mkdir -p "$debian_build"
    if ! in_debian dpkg --status "${packages[@]}" >/dev/null 2>&1; then
        echo "dev: installing packages in Debian $suite" >&2
        in_debian apt-get update -qq >&2
        in_debian env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends "${packages[@]}" >/dev/null
    fi
}

# in_debian COMMAND...: the mounts belong to a namespace that ends with the command.
in_debian() {
    # shellcheck disable=SC2016
    as_root unshare --mount /bin/sh -ec '
        mount --bind -o ro "$1" "$0/pellucid"
        mount --bind "$2" "$0/build"
        mount -t proc proc "$0/proc"
        mount -t devpts -o ptmxmode=666 devpts "$0/dev/pts"
        mount -t tmpfs shm "$0/dev/shm"
        mount -t tmpfs tmp "$0/tmp"
        shift 2
        exec chroot "$0" env --chdir=/pellucid PATH=/usr/sbin:/usr/bin LC_ALL=C.UTF-8 "$@"' \
        "$debian_root" "$root" "$debian_build" "$@"
}

task_debian() {
    use_debian "${1:-}"
    in_debian "${@:2}"
}

configure_in_debian() {
    use_debian "$@"
    if [[ ! -f $debian_build/build.ninja ]]; then
        in_debian meson setup /build -Dwlroots="$1" -Dshell=enabled -Dwlr_scene=enabled -Dtests=enabled \
            -Dwerror=true -Doptimization=1 -Db_ndebug=false -Db_sanitize=address,undefined \
            -Db_lundef=false >&2
    fi
}

test_wlroots() {
    configure_in_debian "${1:-0.18}"
    in_debian tools/test-wlroots.sh /build "${@:2}"
}

# Debian 12's version of the suite cannot open a window on wlroots.
test_wlcs() {
    configure_in_debian 0.18
    in_debian ninja -C /build pellucid-shell tests/shell/libshell_wlcs.so >&2
    in_debian tests/shell/wlcs/run.sh /build "$@"
}
