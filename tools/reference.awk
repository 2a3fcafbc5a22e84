# Usage: awk -f tools/reference.awk include/pellucid/pellucid.h
# Writes docs/api.md from that header and those that it includes, in their order. A comment that
# stands alone is a heading if it has no full stop; any other follows the declarations under it.

# Puts the library's names, and those of its headers, in code quotes.
function quoted(text,    parts, count, i, result) {
    count = split(text, parts, "`")
    for (i = 1; i <= count; i += 2) {
        gsub(/(pel|PEL)_[A-Za-z0-9_]*(\.[a-z_]+)?|[a-z_]+\.h/, "`&`", parts[i])
    }
    for (i = 1; i <= count; i++) {
        result = result (i > 1 ? "`" : "") parts[i]
    }
    return result
}

function put_block() {
    if (code != "") {
        printf "\n```h\n%s```\n", code
    }
    if (code == "" && comment ~ /^[^.\n]+\n$/) {
        printf "\n### %s", comment
    } else if (comment != "") {
        printf "\n%s", comment
    }
    code = comment = ""
}

function add_comment(line) {
    in_comment = line !~ /\*\/$/
    sub(/ *\*\/$/, "", line)
    if (line == "") {
        return
    }
    sub(/^[ \/]\* ?/, "", line)
    # A list needs a line of its own before it, and a few words over one are its heading.
    if (line ~ /^(-|1\.) / && !in_list) {
        if (match(comment, /\n[A-Z][a-z]+\n$/)) {
            comment = substr(comment, 1, RSTART) "### " substr(comment, RSTART + 1)
        }
        comment = comment "\n"
    }
    in_list = line ~ /^(-|[0-9]\.| ) /
    comment = comment quoted(line) "\n"
}

# Lines that continue a declaration were aligned for the mark that is taken off.
function add_code(line) {
    if (sub(/^PEL_API /, "", line)) {
        continued = 1
    } else if (continued) {
        sub(/^        /, "", line)
    }
    continued = continued && line !~ /;$/
    code = code line "\n"
}

function read_header(path,    line, skipping, status) {
    while ((status = (getline line < path)) > 0) {
        if (!skipping && line ~ /^#if(def)? /) {
            skipping = 1
        } else if (skipping) {
            skipping += (line ~ /^#if/) - (line ~ /^#endif/)
        } else if (in_comment || line ~ /^\/\*/) {
            if (!in_comment) {
                put_block()
            }
            add_comment(line)
        } else if (line ~ /^#define PELLUCID_PELLUCID_H/) {
            break
        } else if (line == "" || line ~ /^#(ifndef|endif|include|define PELLUCID_)/) {
            put_block()
        } else {
            add_code(line)
        }
    }
    put_block()
    close(path)
    if (status < 0) {
        print "cannot read " path > "/dev/stderr"
        exit 1
    }
}

/^#include <pellucid\// {
    headers[++header_count] = substr($2, 11, length($2) - 11)
}

END {
    folder = FILENAME
    sub(/[^\/]*$/, "", folder)
    print "# The C API\n\n```h\n#include <pellucid/pellucid.h>\n```"
    print "\nThis page is made from the headers by `./dev reference`.\n"
    for (i = 1; i <= header_count; i++) {
        anchor = headers[i]
        sub(/\./, "", anchor)
        printf "[`%s`](#%s)%s\n", headers[i], anchor, i < header_count ? "," : ""
    }
    print "\n## Conventions"
    read_header(FILENAME)
    for (i = 1; i <= header_count; i++) {
        print "\n## " headers[i]
        read_header(folder headers[i])
    }
}
