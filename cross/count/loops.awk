# Marks the innermost vector loops of the `wanted` functions in clang's assembly as regions for
# llvm-mca. Each is named by its function, and by the first kind of element that it asks for.

/^[a-z_0-9]+:/ {
    name = substr($1, 1, length($1) - 1)
}

/^\.L(BB|tmp)/ {
    starts[substr($1, 1, length($1) - 1)] = count + 1
}

/^\t[a-z]/ {
    lines[++count] = $0
    setting = settings[count] = $1 ~ /^vset/ ? $0 : setting
    # A branch back ends a loop, which is innermost if no other has ended since its start.
    if ($NF in starts && starts[$NF] > last_end) {
        last_end = count
        mark(starts[$NF])
    }
}

function mark(first,    i, body, own_setting, parts) {
    for (i = first; i <= count; i++) {
        body = body lines[i] "\n"
        own_setting = !own_setting && lines[i] ~ /^\tvset/ ? lines[i] : own_setting
    }
    if (name ~ wanted && body ~ /\tv(l|smul)/) {
        split(own_setting ? own_setting : setting, parts, /, /)
        printf "# LLVM-MCA-BEGIN %s/%d %s%s\n", name, ++loops[name], parts[3], parts[4]
        printf "%s%s# LLVM-MCA-END\n", lines[first] ~ /^\tvset/ ? "" : settings[first] "\n", body
    }
}
