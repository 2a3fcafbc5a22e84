# For check-includes.sh: reads every source at once, with the folders of src/ in `order`.

function normalise(path) {
    while (sub(/\/\.\//, "/", path) || sub(/[^\/.]+\/\.\.\//, "", path)) {}
    return path
}

# The file of the project that an include names, or "".
function resolve(from, name,    path) {
    sub(/[^\/]*$/, "", from)
    path = normalise(from name)
    if (!(path in known)) {
        path = normalise("src/" name)
    }
    return path in known ? path : ""
}

function layer(path,    parts) {
    split(path, parts, "/")
    return parts[1] == "src" ? parts[2] : ""
}

function complain(text) {
    print text > "/dev/stderr"
    failed = 1
}

BEGIN {
    for (i = split(order, layers, " "); i > 0; i--) {
        rank[layers[i]] = i
    }
    for (i = 1; i < ARGC; i++) {
        known[ARGV[i]] = 1
        if (layer(ARGV[i]) != "" && !(layer(ARGV[i]) in rank)) {
            complain(ARGV[i] ": its folder has no place in the order")
        }
    }
}

match($0, /^[ \t]*#[ \t]*include[ \t]*["<]/) {
    name = substr($0, RLENGTH + 1)
    sub(/[">].*/, "", name)
    target = resolve(FILENAME, name)
    own = layer(FILENAME)
    other = layer(target)
    if (other == "") {
        next
    }
    place = FILENAME ":" FNR ": "
    if (own == "" || (own == "widgets" && other != own && other != "base")) {
        complain(place "includes " target ", which is not public")
    } else if (rank[other] > rank[own]) {
        complain(place "includes " target ", of a later folder")
    }
    includer[++edges] = FILENAME
    included[edges] = target
}

END {
    do {
        grown = 0
        for (i = 1; i <= edges; i++) {
            if (!(includer[i] in way) && (layer(included[i]) == "scene" || included[i] in way)) {
                way[includer[i]] = included[i]
                grown = 1
            }
        }
    } while (grown)
    for (file in way) {
        if (layer(file) == "cpu" || layer(file) == "gles") {
            complain(file ": a back end reaches scene/, by way of " way[file])
        }
    }
    exit failed
}
