# Turns src/kernels/isas.ini into arguments for join.awk: the sources of each set of kernels, under
# the condition that the compiler's target promises it, and the macros that kernels.c needs. Of the
# sets with vectors only the best is taken, since they share their sources.

/^\[/ {
    id = ids[++count] = substr($1, 2, length($1) - 2)
}

/^[a-z]+ = / {
    table[id, $1] = substr($0, length($1) + 4)
}

function print_isa(id, macro,    condition, sources, total, i) {
    condition = "!defined(" macro ") && (" table[id, "for"] ") && (" table[id, "when"] ")"
    if (table[id, "vectors"]) {
        print "#if defined(__GNUC__) && !defined(PEL_NO_SIMD) && " condition
        print "#define ISA_GEOMETRY_INIT pel_" id "_geometry_init"
        print "void ISA_GEOMETRY_INIT(struct kernels *kernels);"
        table[id, "sources"] = table[id, "sources"] " vector/geometry.c"
    } else {
        print "#if " condition
    }
    total = split(table[id, "sources"], sources, " ")
    for (i = 1; i <= total; i++) {
        print "src/kernels/" sources[i]
    }
    print "#define " macro " ISA(" id ", " table[id, "name"] ", 0)"
    print "#endif"
}

function print_kind(vectors, macro,    i) {
    for (i = count; i > 0; i--) {
        if (table[ids[i], "vectors"] == vectors) {
            print_isa(ids[i], macro)
        }
    }
    print "#if defined(" macro ")"
    print "#undef PEL_SURE_ISA"
    print "#define PEL_SURE_ISA " macro
    print "#else"
    print "#define " macro
    print "#endif"
}

END {
    print_kind("", "PEL_PLAIN_ISA")
    print_kind("yes", "PEL_VECTOR_ISA")
    print "#define PEL_ISAS PEL_PLAIN_ISA PEL_VECTOR_ISA"
}
