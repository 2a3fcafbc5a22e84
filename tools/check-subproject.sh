#!/usr/bin/env bash
# Usage: tools/check-subproject.sh [GIT_URL]
# Builds a program with Pellucid as a Meson subproject: this checkout, or a wrap of the URL. It must
# build none of the apps and add no tests.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$project/tests/install/"{app.c,meson} "$scratch"
cd "$scratch/meson"

mkdir subprojects
if (($# > 0)); then
    printf '%s\n' '[wrap-git]' "url = $1" 'revision = HEAD' '[provide]' 'dependency_names = pellucid' \
        >subprojects/pellucid.wrap
else
    ln -s "$project" subprojects/pellucid
fi
if ! log=$(meson setup build --force-fallback-for=pellucid --buildtype=plain 2>&1 && ninja -C build); then
    echo "$log" >&2
    exit 1
fi
build/app
diff -u <(echo app) <(meson introspect build --targets --indent |
    grep -B 3 '"type": "executable"' | sed -n 's/.*"name": "\(.*\)",/\1/p')
diff -u <(echo '[]') <(meson introspect build --tests)
