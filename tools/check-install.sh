#!/usr/bin/env bash
# Usage: tools/check-install.sh BUILD_DIRECTORY
# Installs into a scratch directory. The shared library there must export exactly the functions
# that the installed headers declare, and a program must build through pkg-config and run.
set -euo pipefail
example=$(cd "$(dirname "$0")/.." && pwd)/examples/glass_bar.c
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

meson install -C "$1" --no-rebuild --quiet --destdir "$scratch"
export PKG_CONFIG_SYSROOT_DIR=$scratch
PKG_CONFIG_LIBDIR=$(dirname "$(find "$scratch" -name pellucid.pc)")
export PKG_CONFIG_LIBDIR
library=$(find "$scratch" -name libpellucid.so)
read -ra compile_flags <<<"$(pkg-config --cflags pellucid)"
read -ra link_flags <<<"$(pkg-config --libs pellucid)"
cd "$scratch"

# Parameters of function type are written as pointers, so a name before "(" is a function's.
cc -E -P "${compile_flags[@]}" - <<<'#include <pellucid/pellucid.h>' |
    grep -oE '\bpel_[a-z0-9_]+\(' | tr -d '(' | sort -u >declared
nm --dynamic --defined-only "$library" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' |
    sort -u >exported
diff -u declared exported

cc -std=c11 -Wall -Wextra -Werror "${compile_flags[@]}" "$example" "${link_flags[@]}" -o example
LD_LIBRARY_PATH=$(dirname "$library") ./example >/dev/null
