#!/usr/bin/env bash
# Usage: completion.sh SHELL_PROGRAM
# The completion offers the options and verbs that --help lists, and the man page has them all.
set -euo pipefail
folder=$(dirname "$0")/../../apps/shell
# shellcheck source=apps/shell/pellucid-shell.bash
source "$folder/pellucid-shell.bash"

offered() {
    COMP_WORDS=(pellucid-shell "$@")
    COMP_CWORD=$#
    _pellucid_shell
    printf '%s\n' "${COMPREPLY[@]}" | sort
}

help=$("$1" --help)
diff -u <(grep -oE -- '--[a-z-]+' <<<"$help" | sort -u) <(offered --)
diff -u <(sed -n '/^Verbs:/,$p' <<<"$help" | sed 's/^Verbs://; s/\..*//' | grep -oE '[a-z-]+' | sort) \
    <(offered msg '')
for word in $(offered --) $(offered msg ''); do
    grep -qF -- "${word//-/\\-}" "$folder/pellucid-shell.1"
done
