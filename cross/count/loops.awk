# Marks the innermost vector loops of the `wanted` functions in clang's assembly as regions for
# llvm-mca. Each is named by its function, and by the first kind of element that it asks for.

/^[a-z_0-9]+:/ {
    name = substr($1, 1, length($1) - 1)
}

/^\.LBB/ {
    label = substr($1, 1, length($1) - 1)
    body = own_setting = ""
}

$1 ~ /^vset/ {
    setting = $0
    own_setting = own_setting ? own_setting : $0
}

/^\t[a-z]/ {
    body = body $0 "\n"
    if ($NF == label && name ~ wanted && body ~ /\tvl/) {
        split(own_setting ? own_setting : setting, parts, /, /)
        printf "# LLVM-MCA-BEGIN %s/%d %s%s\n", name, ++loops[name], parts[3], parts[4]
        printf "%s%s# LLVM-MCA-END\n", own_setting ? "" : setting "\n", body
    }
}
