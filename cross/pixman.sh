#!/usr/bin/env bash
# Usage: cross/pixman.sh TARGET DIRECTORY
# Puts a static pixman for a target into a directory, with a cross file that finds it: Debian's
# build for Arm, and Debian's source, built here, for RISC-V. It installs nothing.
set -euo pipefail
target=$1
cross=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$2"/{lists/partial,sources}
cd "$2"

apt() {
    apt-get -qq -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o Debug::NoLocking=1 \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

fetch_package() {
    apt -o APT::Architectures::="$1" update
    apt -o APT::Architectures::="$1" download "libpixman-1-dev:$1"
    dpkg-deb --extract libpixman-1-dev_*.deb .
    cp usr/lib/*/libpixman-1.a usr/include/pixman-1/*.h .
}

build_source() {
    local list only_sources=(-o Dir::Etc::SourceParts="$PWD/sources" -o Dir::Etc::SourceList=/dev/null)
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/debian.sources; do
        if [[ -f $list ]]; then
            sed 's/^Types: .*/Types: deb-src/; s/^deb /deb-src /' "$list" >"sources/${list##*/}"
        fi
    done
    apt "${only_sources[@]}" update
    apt "${only_sources[@]}" source --download-only --tar-only pixman
    rm -rf source build
    mkdir source
    tar -xf pixman_*.orig.tar.* -C source --strip-components=1
    meson setup --cross-file "$cross/$target.ini" --buildtype=release --default-library=static \
        --auto-features=disabled build source >/dev/null
    ninja -C build pixman/libpixman-1.a >/dev/null
    cp build/pixman/{libpixman-1.a,pixman-version.h} source/pixman/pixman.h .
}

case $target in
aarch64) fetch_package arm64 ;;
armv7) fetch_package armhf ;;
*) build_source ;;
esac

cat >pixman-1.pc <<END
Name: pixman
Description: pixman for $target
Version: $(sed -n 's/^#define PIXMAN_VERSION_STRING "\(.*\)"/\1/p' pixman-version.h)
Cflags: -I$PWD
Libs: $PWD/libpixman-1.a
END
cat >pixman.ini <<END
[binaries]
pkgconfig = 'pkg-config'

[properties]
pkg_config_libdir = '$PWD'
END
