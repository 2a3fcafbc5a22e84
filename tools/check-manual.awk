# For check-manual.sh: reads the tests' programs, then the pages. It checks excerpts and anchors
# itself, and lists linked paths and whole programs in the directory `scratch`.

function complain(place, text) {
    print place ": " text > "/dev/stderr"
    failed = 1
}

# The code, without comments or blanks.
function squeeze(code) {
    gsub(/\/\*([^*]|\*+[^*\/])*\*+\//, "", code)
    gsub(/[ \n]/, "", code)
    return code
}

function is_excerpt(paragraph,    file) {
    paragraph = squeeze(paragraph)
    for (file in program) {
        if (!(file in squeezed)) {
            squeezed[file] = squeeze(program[file])
        }
        if (paragraph == "" || index(squeezed[file], paragraph)) {
            return 1
        }
    }
    return 0
}

function check_block(    path, paragraphs, total, i) {
    if (block ~ /int main\(/) {
        path = scratch "/" ++whole_programs ".c"
        printf "%s", block > path
        close(path)
        print block_place "\t" path > (scratch "/programs")
        return
    }
    total = split(block, paragraphs, "\n\n")
    for (i = 1; i <= total; i++) {
        if (!is_excerpt(paragraphs[i])) {
            complain(block_place, "no program in examples/ or tests/ has this:\n" paragraphs[i])
        }
    }
}

function normalise(path) {
    while (sub(/^\.\//, "", path) || sub(/[^\/.]+\/\.\.\//, "", path)) {}
    return path
}

function add_link(target,    path, anchor) {
    if (target ~ /^[a-z]+:/) {
        return
    }
    anchor = index(target, "#") ? substr(target, index(target, "#")) : ""
    sub(/#.*/, "", target)
    path = FILENAME
    if (target != "") {
        sub(/[^\/]*$/, "", path)
    }
    path = normalise(path target)
    print FILENAME ":" FNR "\t" path > (scratch "/links")
    if (anchor != "") {
        wanted[path anchor] = FILENAME ":" FNR
    }
}

BEGIN {
    printf "" > (scratch "/links")
    printf "" > (scratch "/programs")
}

FILENAME ~ /\.c$/ {
    if (/^ *MUST\(.*\);$/) {
        sub(/MUST\(/, "")
        sub(/\);$/, ";")
    }
    program[FILENAME] = program[FILENAME] $0 "\n"
    next
}

/^ *```/ {
    if (fence == "```c") {
        check_block()
    }
    fence = fence == "" ? $1 : ""
    block = ""
    block_place = FILENAME ":" FNR
    next
}

fence != "" {
    block = block $0 "\n"
    next
}

# As GitHub makes an anchor of a heading.
/^#+ / {
    heading = tolower($0)
    sub(/^#+ /, "", heading)
    gsub(/[^a-z0-9 _-]/, "", heading)
    gsub(/ /, "-", heading)
    anchors[normalise(FILENAME) "#" heading] = 1
}

{
    line = $0
    gsub(/`[^`]*`/, "", line)
    while (match(line, /\]\([^)]*|src="[^"]*/)) {
        link = substr(line, RSTART, RLENGTH)
        line = substr(line, RSTART + RLENGTH)
        sub(/^(\]\(|src=")/, "", link)
        add_link(link)
    }
}

END {
    for (link in wanted) {
        if (!(link in anchors)) {
            complain(wanted[link], "there is no heading " link)
        }
    }
    exit failed
}
