# shellcheck shell=bash
# Completion of pellucid-shell for bash.

_pellucid_shell() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=
    COMPREPLY=()
    if [[ ${COMP_WORDS[1]} == msg ]] && ((COMP_CWORD > 1)); then
        ((COMP_CWORD > 2)) || choices='enter back next previous activate close private public shade
            launcher keyboard lock sleep rotate state stats reset-stats reload quit'
    elif [[ $before == --config ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -f -- "$word")
        return
    elif [[ $before == -- ]]; then
        mapfile -t COMPREPLY < <(compgen -c -- "$word")
        return
    elif [[ $before != --headless && $before != --socket ]]; then
        choices='--headless --socket --config --test-input --help --version'
        ((COMP_CWORD > 1)) || choices+=' msg'
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -F _pellucid_shell pellucid-shell
