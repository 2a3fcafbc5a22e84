# shellcheck shell=bash disable=SC2154
# For ./dev: Debian packages, and the ways in which Pellucid reaches its users.

describe deb 'build Debian packages of the last commit, in build-deb'
describe 'test install [WAY...]' 'install and use it: subproject, clone, tarball, deb'

install_check_packages=(binutils g++ cmake)

# clone_into DIRECTORY: the last commit, by a URL, as a stranger would get it.
clone_into() {
    git -c advice.detachedHead=false clone --quiet "file://$root" "$1"
}

task_deb() {
    need "${base_packages[@]}" "${command_packages[@]}" "${gl_packages[@]}" git build-essential \
        debhelper lintian
    want_shell
    local directory=$builds/build-deb
    rm -rf "$directory"
    clone_into "$directory/source"
    (cd "$directory/source" && DEB_BUILD_OPTIONS="nocheck ${DEB_BUILD_OPTIONS:-}" \
        dpkg-buildpackage --no-sign --build-profiles=nocheck) >&2
    rm -rf "$directory/source"
    lintian --fail-on error,warning "$directory"/*.changes
    ls "$directory"/*.deb
}

# install_from SOURCE ROOT: leaves neither the source nor the build behind.
install_from() {
    meson setup "$1/build" "$1" -Dcli=enabled -Dtests=disabled >/dev/null
    meson install -C "$1/build" --quiet --destdir "$2" >/dev/null
    rm -rf "$1"
}

# install_by WAY SCRATCH: into SCRATCH/root.
install_by() {
    local package
    case $1 in
    clone)
        clone_into "$2/source"
        install_from "$2/source" "$2/root"
        ;;
    tarball)
        clone_into "$2/source"
        meson setup "$2/dist" "$2/source" -Dauto_features=disabled >/dev/null
        meson dist -C "$2/dist" --no-tests --formats=gztar >/dev/null
        tar -C "$2" -xf "$2"/dist/meson-dist/pellucid-*.tar.gz
        rm -rf "$2/source" "$2/dist"
        install_from "$2"/pellucid-* "$2/root"
        ;;
    deb)
        task_deb
        for package in "$builds"/build-deb/*.deb; do
            dpkg-deb --extract "$package" "$2/root"
        done
        ;;
    *)
        usage >&2
        exit 2
        ;;
    esac
}

test_install() {
    need "${base_packages[@]}" "${command_packages[@]}" "${install_check_packages[@]}" git
    local way ways=("$@") scratch
    (($# > 0)) || ways=(subproject clone tarball deb)
    scratch=$(mktemp -d)
    # shellcheck disable=SC2064
    trap "rm -rf '$scratch'" EXIT
    for way in "${ways[@]}"; do
        echo "== $way"
        if [[ $way == subproject ]]; then
            "$root/tools/check-subproject.sh" "file://$root"
        else
            install_by "$way" "$scratch"
            "$root/tools/check-install.sh" "$scratch/root"
            rm -rf "$scratch/root"
        fi
    done
    echo "${#ways[@]} passed, 0 failed"
}
