#!/usr/bin/env bash
# Usage: tests/cli/manual.sh PELLUCID MAN_PAGE COMPLETION_FOLDER
# The man page, and the completion of each shell that is installed, must agree with --help.
set -euo pipefail
export LC_ALL=C
PATH=$(dirname "$(realpath "$1")"):$PATH
manual=$(sed 's/\\-/-/g' "$2")
scripts=$(realpath "$3")
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
unset XDG_CONFIG_HOME XDG_DATA_HOME
cd "$HOME"
touch 'a scene.json'

expect() {
    if [[ $(sort -u <<<"$2") != "$(sort -u <<<"$3")" ]]; then
        echo "$1 differ:"
        diff <(sort -u <<<"$2") <(sort -u <<<"$3") || exit
    fi
}

options_of() {
    pellucid "$1" --help | sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p'
}

# Each of these prints what its shell offers at the end of a line.
offered_by_bash() (
    # shellcheck source=apps/cli/completion/pellucid.bash
    source "$scripts/pellucid.bash"
    # shellcheck disable=SC2317
    compopt() { compgen -f -- "${COMP_WORDS[-1]}"; }
    read -ra COMP_WORDS <<<"${1//=/ = }"
    [[ $1 != *' ' ]] || COMP_WORDS+=('')
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _pellucid pellucid
    ((${#COMPREPLY[@]} == 0)) || printf '%s\n' "${COMPREPLY[@]}"
)

offered_by_fish() {
    # shellcheck disable=SC2016
    fish -c 'source $argv[1]; complete -C $argv[2]' "$scripts/pellucid.fish" "$1" |
        sed 's/\t.*//; s/^--.*=//'
}

# Zsh completes only at a terminal, so it gets one, and writes down what it is about to offer.
offered_by_zsh() {
    cat >.zshrc <<'END'
fpath=($SCRIPTS $fpath)
autoload -U compinit && compinit -u
compadd() {
    local -a found
    (( ${@[(I)-*[ODA]]} )) || builtin compadd -O found "$@"
    (( $#found )) && print -rl -- ${(Q)found} >>$HOME/.offered
    builtin compadd "$@"
}
leave() { exit }
zle -N leave
bindkey '^X' leave
PS1='ready> '
END
    : >.offered
    # shellcheck disable=SC2016
    SCRIPTS=$scripts TERM=dumb timeout 60 zsh -fc 'zmodload zsh/zpty; zpty z zsh -di
        zpty -r z seen "*ready>*"; zpty -wn z "$1"$'\''\t\C-x'\''; zpty -r z >/dev/null' zsh "$1" || true
    cat .offered
}

verbs=$(pellucid --help | sed -nE 's/^  pellucid ([a-z]+).*/\1/p')
[[ $verbs == *render* && $(options_of render) == *--output* ]]
expect "The two ways to ask for help" "$(pellucid blur --help)" "$(pellucid help blur)"
options=$(for verb in $verbs; do options_of "$verb"; done)
expect "The man page's commands" "$verbs" "$(sed -nE 's/^pellucid ([a-z]+) .*  .*/\1/p' <<<"$manual")"
expect "The man page's options" "$options"$'\n--version' "$(grep -oE -- '--[a-z][a-z-]*' <<<"$manual")"

for shell in bash zsh fish; do
    command -v $shell >/dev/null || continue
    offered=offered_by_$shell
    expect "$shell: commands" "$verbs" "$($offered 'pellucid ')"
    for verb in $verbs; do
        expect "$shell: options of $verb" "$(options_of "$verb")" "$($offered "pellucid $verb --")"
    done
    expect "$shell: values" $'rgb565\nrgb565be' "$($offered 'pellucid render x --format rgb5')"
    expect "$shell: values after =" $'on\noff' "$($offered 'pellucid view --dither=')"
    expect "$shell: kernel sets" scalar "$($offered 'pellucid blur --isa sc')"
    expect "$shell: inputs" 'a scene.json' "$($offered 'pellucid render --frames 2 a')"
    expect "$shell: outputs" 'a scene.json' "$($offered 'pellucid glass x -o a')"
    echo "$shell agrees"
done
