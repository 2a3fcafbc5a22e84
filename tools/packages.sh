# shellcheck shell=bash
# For ./dev: finds which Debian packages a task lacks, and installs or names them.

has_command() {
    command -v "$1" >/dev/null
}

has_apt() {
    has_command apt-get && has_command dpkg-query
}

apt_offers() {
    has_apt && apt-cache show "$1" >/dev/null 2>&1
}

has_module() {
    has_command pkg-config && pkg-config --exists "$@"
}

# The module of a wlroots that the shell builds against, if there is one.
installed_wlroots() {
    local module
    for module in wlroots-0.20 wlroots-0.19 wlroots-0.18 'wlroots >= 0.15 wlroots < 0.16'; do
        if has_module "$module"; then
            echo "$module"
            return
        fi
    done
}

# LLVM 19's build of a tool, whose verdicts the project follows, or else the system's own.
llvm_tool() {
    if has_command "$1-19"; then
        echo "$1-19"
    else
        echo "$1"
    fi
}

# Looks for what the package provides, so that a copy from anywhere else counts too.
has_package() {
    if has_apt && [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; then
        return 0
    fi
    case $1 in
    gcc) has_command "${CC:-cc}" ;;
    g++) has_command "${CXX:-c++}" ;;
    libc6-dev) echo '#include <stdio.h>' | "${CC:-cc}" -E - >/dev/null 2>&1 ;;
    binutils) has_command nm ;;
    cmake-format) has_command cmake-lint ;;
    gcc-mingw-w64-x86-64-win32) has_command x86_64-w64-mingw32-gcc ;;
    ninja-build) has_command ninja ;;
    clang*-19) has_command "$1" || { has_command "${1%-19}" && ! apt_offers "$1"; } ;;
    fonts-inter) has_command fc-list && [[ -n $(fc-list Inter) ]] ;;
    libcmocka-dev) has_module cmocka ;;
    libegl-dev) has_module egl ;;
    libegl-mesa0 | libgl1-mesa-dri) ! has_apt ;; # elsewhere, any driver will do
    libcairo2-dev) has_module cairo ;;
    libexif-dev) has_module libexif ;;
    liblcms2-dev) has_module lcms2 ;;
    libgif-dev) echo '#include <gif_lib.h>' | "${CC:-cc}" -E - >/dev/null 2>&1 ;;
    librsvg2-bin) has_command rsvg-convert ;;
    libgles-dev) has_module glesv2 ;;
    libheif-dev) has_module libheif ;;
    libjansson-dev) has_module jansson ;;
    libjpeg-dev) has_module libjpeg ;;
    libopencv-imgproc-dev) has_module opencv4 ;;
    libpango1.0-dev) has_module pangocairo ;;
    libpixman-1-dev) has_module pixman-1 ;;
    libpng-dev) has_module libpng ;;
    libsdl2-dev) has_module sdl2 ;;
    libyuv-dev) echo '#include <libyuv.h>' | "${CC:-cc}" -E - >/dev/null 2>&1 ;;
    libwlroots*) [[ -n $(installed_wlroots) ]] ;;
    wayland-protocols) has_module wayland-protocols ;;
    wl-clipboard) has_command wl-copy ;;
    wvkbd) has_command wvkbd-mobintl ;;
    libwebp-dev) has_module libwebp libwebpdemux libwebpmux ;;
    libvips-tools) has_command vips ;;
    imagemagick) has_command magick || has_command convert ;;
    x11-utils) has_command xev ;;
    xwayland) has_command Xwayland ;;
    xvfb) has_command Xvfb ;;
    *) has_command "$1" ;;
    esac
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif has_command sudo; then
        sudo "$@"
    else
        echo "dev: there is no sudo here; install those packages as root, then try again" >&2
        exit 1
    fi
}

install_packages() {
    local package offered=()
    # A fresh system has no package lists, and old ones name files that are gone.
    as_root apt-get update -qq >&2 || echo "dev: trying the package lists as they are" >&2
    for package; do
        apt_offers "$package" || package=${package%-19}
        offered+=("$package")
    done
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${offered[@]}" >&2
}

need() {
    local package missing=()
    for package; do
        has_package "$package" || missing+=("$package")
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ! has_apt; then
        echo "dev: install your system's equivalents of these Debian packages: ${missing[*]}" >&2
        exit 1
    fi
    echo "dev: installing ${missing[*]}" >&2
    # Tasks that run at once take turns.
    {
        flock 9
        install_packages "${missing[@]}" 9<&-
    } 9</var/lib/dpkg
}
