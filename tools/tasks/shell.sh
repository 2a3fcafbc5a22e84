# shellcheck shell=bash disable=SC2154
# For ./dev, whose variables it reads: what pellucid-shell needs, and `./dev shell`.

describe 'shell [bench]' 'try the Wayland shell with a few clients, or measure it'

shell_clients=(foot weston grim wtype wl-clipboard swaybg swayidle swaylock wvkbd wlr-randr xwayland
    x11-utils librsvg2-bin fonts-dejavu-core)

offered_wlroots() {
    local package
    for package in libwlroots-0.20-dev libwlroots-0.19-dev libwlroots-0.18-dev; do
        if apt_offers "$package"; then
            echo "$package"
            return
        fi
    done
    if has_apt && [[ $(apt-cache show libwlroots-dev 2>/dev/null) == *'Version: 0.15'* ]]; then
        echo libwlroots-dev
    fi
}

# want_shell PACKAGE...: where a suitable wlroots is to be had, installs it and these. Sets
# shell_option for meson.
want_shell() {
    local wlroots=libwlroots
    shell_option=-Dshell=disabled
    if [[ -z $(installed_wlroots) ]]; then
        wlroots=$(offered_wlroots)
        if [[ -z $wlroots ]] && has_apt && ((EUID == 0)); then
            # An image may come with its packages but without their lists.
            apt-get update -qq >&2 || true
            wlroots=$(offered_wlroots)
        fi
    fi
    if [[ -z $wlroots ]]; then
        echo "dev: leaving out pellucid-shell, which needs wlroots 0.15, or 0.18 to 0.20" >&2
        return
    fi
    need "$wlroots" wayland-protocols "$@"
    shell_option=-Dshell=enabled
}

task_shell() {
    want_shell "${shell_clients[@]}"
    if [[ $shell_option != *enabled ]]; then
        exit 1
    fi
    if [[ ${1:-} == bench ]]; then
        need "${base_packages[@]}" "${test_packages[@]}"
        compile "$builds/build-test" --buildtype=release "${test_options[@]}" "$shell_option"
        "$builds/build-test/tests/shell/shell_bench"
        return
    fi
    task_build
    "$root/tools/shell-tour.sh" "$builds/build/pellucid-shell" "$builds/build/shell-tour"
}
