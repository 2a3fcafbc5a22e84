# Usage: awk -f tools/manual.awk -v name=NAME -v section=N -v summary=TEXT -v version=V \
#            -v also='PAGE(N), ...' PAGE.md
# Writes a page of docs/ as a man page. It knows the Markdown that those pages use: headings,
# paragraphs, lists, code, tables and links. A table becomes a list, which reads better in a terminal.

# Hyphens and quotes in code must stay ASCII, so that it can be searched for and pasted.
function literal(text) {
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    return text
}

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/°/, "\\(de", text)
    gsub(/×/, "\\(mu", text)
    return text
}

function unlinked(text,    link) {
    while (match(text, /\[[^][]*\]\([^()]*\)/)) {
        link = substr(text, RSTART + 1, RLENGTH - 2)
        sub(/\]\(.*/, "", link)
        text = substr(text, 1, RSTART - 1) link substr(text, RSTART + RLENGTH)
    }
    return text
}

function styled(text,    parts, count, i, result) {
    count = split(escaped(unlinked(text)), parts, "`")
    for (i = 1; i <= count; i++) {
        while (i % 2 && sub(/\*/, "\\fI", parts[i])) {
            sub(/\*/, "\\fR", parts[i])
        }
        result = result (i % 2 ? parts[i] : "\\fB\\%" literal(parts[i]) "\\fR")
    }
    return result
}

function put(text) {
    print (text ~ /^[.']/ ? "\\&" : "") text
}

function split_row(row, cells,    count, i) {
    gsub(/\\\|/, "\001", row)
    count = split(substr(row, 2, length(row) - 2), cells, "|")
    for (i = 1; i <= count; i++) {
        gsub(/\001/, "|", cells[i])
        gsub(/^ +| +$/, "", cells[i])
    }
    return count
}

# The first cell is the tag and the last the text; those between follow under their columns' names.
function put_row(row,    cells, count, i) {
    count = split_row(row, cells)
    print ".TP"
    put(styled(cells[1]))
    if (cells[count] != "") {
        put(styled(cells[count]) (cells[count] ~ /\.$/ ? "" : "."))
    }
    for (i = 2; i < count; i++) {
        if (cells[i] != "") {
            put(columns[i] ": " styled(cells[i]) ".")
        }
    }
}

function start_paragraph() {
    if (!sections++) {
        print ".SH DESCRIPTION"
    } else if (!after_heading) {
        print ".PP"
    }
    after_heading = 0
}

BEGIN {
    printf ".TH %s %s \"\" \"Pellucid %s\"\n.nr HY 0\n.nh\n.ad l\n", toupper(name), section, version
    printf ".SH NAME\n%s \\- %s\n", literal(name), summary
}

/^```/ {
    if (in_code) {
        print ".EE" (sections ? "\n.RE" : "")
    } else if (sections) {
        start_paragraph()
        print ".RS 4\n.EX"
    } else {
        print ".SH SYNOPSIS\n.EX"
    }
    in_code = !in_code
    next
}
in_code { put(literal(escaped($0))); next }
/^(# |!\[|\|---)/ { next }
/^$/ { in_paragraph = in_table = 0; next }
/^## / { print ".SH " toupper(substr($0, 4)); after_heading = ++sections; next }
/^### / { print ".SS " substr($0, 5); after_heading = 1; next }
/^(-|[0-9]\.) / {
    print ".IP " ($1 == "-" ? "\\(bu 2" : $1 " 3")
    in_paragraph = 1
    after_heading = 0
    put(styled(substr($0, length($1) + 2)))
    next
}
/^\|/ {
    if (in_table++) {
        put_row($0)
    } else {
        split_row($0, columns)
    }
    after_heading = 0
    next
}
{
    if (!in_paragraph++) {
        start_paragraph()
    }
    sub(/^ +/, "")
    put(styled($0))
}

END { print ".SH SEE ALSO\n" literal(also) }
