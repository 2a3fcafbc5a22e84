# shellcheck shell=bash disable=SC2154
# For ./dev: the shell on real DRM drivers, in a virtual machine.

describe 'test drm [SERIES] [PATTERN]' 'boot a virtual machine, and test the shell on its screens'

test_drm() {
    local targets=(pellucid-shell tests/shell/shell_drm examples/small-panel)
    if [[ $(uname -m) != x86_64 ]] || ! has_apt; then
        echo "dev: the virtual machine borrows its programs from this one, which must be Debian on x86-64" >&2
        exit 1
    fi
    need qemu-system-x86 busybox-static kmod
    if [[ ${1:-} == 0.* ]]; then
        configure_in_debian "$1" seatd udev
        in_debian ninja -C /build "${targets[@]}" >&2
        "$root/tests/shell/drm/boot.sh" "$builds/build-drm" "$debian_root" "$debian_build" /build "${@:2}"
        return
    fi
    need "${base_packages[@]}" "${test_packages[@]}" seatd udev
    want_shell "${shell_clients[@]}"
    configure "$builds/build-test" --buildtype=release "${test_options[@]}" "$shell_option"
    ninja -C "$builds/build-test" "${targets[@]}" >&2
    "$root/tests/shell/drm/boot.sh" "$builds/build-drm" / "$builds/build-test" "$builds/build-test" "$@"
}
