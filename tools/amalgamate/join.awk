# Joins C files into one, each header at its first use. It follows names.awk.
#
# An argument is a file, or else a line to print. Where two files define the same name, each gets
# its file's name as a suffix. With -v public=1 the public headers are joined; else they are left out.

function path_of(included) {
    if (included ~ /^pellucid\//) {
        return public ? "include/" included : ""
    }
    return "src/" included
}

function is_own_header(file, i) {
    return (file, i) in header && (text[file, i] ~ /"/ || header[file, i] ~ /^pellucid\//)
}

# Adds the file, and all that it includes, to unit[source].
function gather(source, file,    i, words, total) {
    if (file == "" || (source, file) in gathered) {
        return
    }
    gathered[source, file] = 1
    if (!(file in count)) {
        read_source(file)
        total = split(defined[file], words, SUBSEP)
        for (i = 1; i < total; i++) {
            definers[words[i]]++
        }
        for (i = 1; i <= count[file]; i++) {
            if (is_own_header(file, i)) {
                includes[file, ++include_count[file]] = path_of(header[file, i])
            } else if ((file, i) in name && name[file, i] ~ /^tag /) {
                mentions[file, name[file, i]] = 1
            }
        }
    }
    for (i = 1; i <= include_count[file]; i++) {
        gather(source, includes[file, i])
    }
    unit[source, ++unit_size[source]] = file
}

# A struct that a header names and a source completes must keep the header's name.
function is_opaque(source, word,    i) {
    for (i = 1; i < unit_size[source]; i++) {
        if ((unit[source, i], word) in mentions) {
            return 1
        }
    }
    return 0
}

# Fills suffix[] for the names that the source sees.
function choose_suffixes(source,    i, j, file, words, total, ending) {
    split("", suffix)
    for (i = 1; i <= unit_size[source]; i++) {
        file = ending = unit[source, i]
        sub(/^src/, "", ending)
        gsub(/[^A-Za-z0-9]/, "_", ending)
        total = split(defined[file], words, SUBSEP)
        for (j = 1; j < total; j++) {
            if (definers[words[j]] > 1 && !(file == source && is_opaque(source, words[j]))) {
                suffix[words[j]] = ending
            }
        }
    }
}

function suffix_of(word) {
    return word in suffix ? suffix[word] : ""
}

function print_file(file,    i, words, total) {
    if (file == "" || file in printed) {
        return
    }
    printed[file] = conditional
    # A source may include a header under a condition, and later sources need it regardless.
    for (i = 1; file ~ /\.c$/ && i <= include_count[file]; i++) {
        print_file(includes[file, i])
    }
    printf "\n/* %s */\n", file
    for (i = 1; i <= count[file]; i++) {
        printf "%s", space[file, i]
        if (is_own_header(file, i)) {
            print_file(path_of(header[file, i]))
        } else {
            printf "%s%s", text[file, i], (file, i) in name ? suffix_of(name[file, i]) : ""
        }
    }
    printf "%s", space[file, i]
    total = file ~ /\.c$/ ? split(macros[file], words, SUBSEP) : 0
    for (i = 1; i < total; i++) {
        print "#undef " words[i] suffix_of(words[i])
    }
}

# What was printed under one condition is needed again under the next.
function print_line(line,    file) {
    print line
    if (line ~ /^#if/) {
        conditional = 1
    } else if (line == "#endif") {
        conditional = 0
        for (file in count) {
            if (file in printed && printed[file]) {
                delete printed[file]
            }
        }
    }
}

BEGIN {
    for (argument = 1; argument < ARGC; argument++) {
        if (ARGV[argument] ~ /\.[ch]$/) {
            gather(ARGV[argument], ARGV[argument])
        }
    }
    for (argument = 1; argument < ARGC; argument++) {
        if (ARGV[argument] ~ /\.[ch]$/) {
            choose_suffixes(ARGV[argument])
            print_file(ARGV[argument])
        } else {
            print_line(ARGV[argument])
        }
    }
}
