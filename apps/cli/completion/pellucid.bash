# shellcheck shell=bash
# Completion for pellucid(1), which lists the words that fit.

_pellucid() {
    local word words=() answer
    # Bash has split --format=rgb565 into three words.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
        [[ $word == = ]] || words+=("$word")
    done
    [[ ${COMP_WORDS[COMP_CWORD]} != = ]] || words+=('')
    mapfile -t answer < <("${1/#\~\//$HOME/}" --complete "${words[@]}" 2>/dev/null)
    COMPREPLY=()
    if [[ ${answer[0]:-} == :files ]]; then
        compopt -o default 2>/dev/null
    else
        COMPREPLY=("${answer[@]%%$'\t'*}")
    fi
}

complete -F _pellucid pellucid
