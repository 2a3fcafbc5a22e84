# shellcheck shell=bash disable=SC2154
# For ./dev: the benchmark of the wlr_scene adapter.

describe 'bench-wlr-scene [SERIES]' "time the adapter beside wlr_scene's own pixman renderer"

# With a series, it runs in the Debian that has that wlroots.
task_bench-wlr-scene() {
    local program=tests/wlr_scene/wlr_scene_bench
    local options=(--buildtype=release -Dwlr_scene=enabled -Dshell=disabled -Dtests=enabled)
    if (($# > 0)); then
        use_debian "$1"
        debian_build=$builds/build-bench-wlroots-$1
        mkdir -p "$debian_build"
        [[ -f $debian_build/build.ninja ]] || in_debian meson setup /build "${options[@]}" -Dwlroots="$1" >&2
        in_debian ninja -C /build "$program" >&2
        in_debian "/build/$program"
        return
    fi
    need "${base_packages[@]}" "${test_packages[@]}"
    want_shell
    configure "$builds/build-bench-wlroots" "${options[@]}"
    ninja -C "$builds/build-bench-wlroots" "$program" >&2
    "$builds/build-bench-wlroots/$program"
}
