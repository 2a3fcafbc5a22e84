# Completion for pellucid(1), which lists the words that fit.

function __pellucid_complete
    set -l before (commandline -opc)
    set -l typed (commandline -ct)
    set -l prefix ''
    if string match -qr -- '^--[^=]+=' "$typed"
        set -l parts (string split -m 1 = -- "$typed")
        set -a before $parts[1]
        set prefix $parts[1]=
        set typed $parts[2]
    end
    set -l program (string replace -r '^~/' $HOME/ -- $before[1])
    type -q $program; or return
    set -l answer ($program --complete $before[2..] "$typed" 2>/dev/null)
    if test "$answer[1]" = :files
        set answer (__fish_complete_path "$typed")
    end
    string join \n -- $prefix$answer
end

complete -c pellucid -f -a '(__pellucid_complete)'
