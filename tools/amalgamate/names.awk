# Reads C well enough to tell which names a file defines, and where it uses them.
#
# read_source(file) fills, for i from 1 to count[file]:
#   text[file, i]   a token, or a whole #include line
#   space[file, i]  the blanks and comments before it; the file's last ones are at count + 1
#   name[file, i]   for a use of a name: itself, or "tag " and itself; members have none
#   header[file, i] for an #include: what it names
# and defined[file], the names that it defines at file scope, each followed by SUBSEP.

function read_source(file,    line, status) {
    if (file in count) {
        return
    }
    count[file] = 0
    blanks = ""
    in_comment = in_directive = 0
    while ((status = (getline line < file)) > 0) {
        split_line(file, line)
    }
    if (status < 0) {
        print "cannot read " file > "/dev/stderr"
        exit 1
    }
    close(file)
    space[file, count[file] + 1] = blanks
    find_names(file)
}

function add_token(file, token,    i) {
    i = ++count[file]
    text[file, i] = token
    space[file, i] = blanks
    directive[file, i] = in_directive
    blanks = ""
}

function split_line(file, line,    size, continued) {
    continued = line ~ /\\$/
    if (!in_comment && !in_directive && line ~ /^ *#/) {
        in_directive = ++directives
        if (line ~ /^ *# *include/ && match(line, /["<][^">]*/)) {
            header[file, count[file] + 1] = substr(line, RSTART + 1, RLENGTH - 1)
            add_token(file, line)
            line = ""
        }
    }
    for (; line != ""; line = substr(line, size + 1)) {
        if (in_comment) {
            in_comment = !index(line, "*/")
            size = in_comment ? length(line) : index(line, "*/") + 1
        } else if (match(line, /^([ \t\\]+|\/\/.*|\/\*)/)) {
            in_comment = line ~ /^\/\*/
            size = RLENGTH
        } else {
            match(line, /^([A-Za-z0-9_]+|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|->|##|.)/)
            size = RLENGTH
            add_token(file, substr(line, 1, size))
            continue
        }
        blanks = blanks substr(line, 1, size)
    }
    blanks = blanks "\n"
    if (!continued) {
        in_directive = 0
    }
}

function define(file, word) {
    if (word !~ /^(tag )?(pel_|PEL_|_)/ && !((file, word) in defines)) {
        defines[file, word] = 1
        defined[file] = defined[file] word SUBSEP
    }
}

function is_tag_keyword(token) {
    return token == "struct" || token == "union" || token == "enum"
}

# Whether token i is the name in a declarator: of a function, a pointer to one, or anything else.
function is_declared(file, i,    after) {
    after = text[file, i + 1]
    if (parentheses[depth] == 1) {
        return text[file, i - 2] == "(" && text[file, i - 1] == "*" && after == ")"
    }
    if (parentheses[depth] || initialiser) {
        return 0
    }
    if (after == "(") {
        return text[file, i + 2] != "*" && text[file, i] ~ /[a-z]/
    }
    return after ~ /^[;,=:[]$/
}

function classify(file, i,    token, before) {
    token = text[file, i]
    before = text[file, i - 1]
    if (before == "." || before == "->" || before == "," && text[file, i - 5] == "offsetof") {
        return
    }
    name[file, i] = is_tag_keyword(before) ? "tag " token : token
    if (directive[file, i]) {
        if (before == "define" && text[file, i - 2] == "#") {
            macro = token
            define(file, token)
            macros[file] = macros[file] token SUBSEP
        } else if (before == "#" && directive[file, i - 2] == directive[file, i]) {
            quoting[macro] = 1
        }
    } else if (is_tag_keyword(before)) {
        if (text[file, i + 1] == "{" && !code_depth) {
            define(file, name[file, i])
        }
    } else if (block[depth] == "enum") {
        if (!code_depth && !parentheses[depth] && (before == "{" || before == ",")) {
            define(file, token)
        }
    } else if (block[depth] == "struct" || block[depth] == "union") {
        if (is_declared(file, i)) {
            delete name[file, i]
        }
    } else if (!depth && is_declared(file, i)) {
        define(file, token)
    }
}

function follow_nesting(file, i,    token, opener) {
    token = text[file, i]
    if (token == "{") {
        opener = text[file, i - (is_tag_keyword(text[file, i - 1]) ? 1 : 2)]
        block[++depth] = is_tag_keyword(opener) ? opener : "code"
        parentheses[depth] = 0
        code_depth += block[depth] == "code"
    } else if (token == "}") {
        code_depth -= block[depth--] == "code"
    } else if (token == "(" || token == "[") {
        parentheses[depth]++
    } else if (token == ")" || token == "]") {
        parentheses[depth]--
    } else if (!depth && !parentheses[depth] && token ~ /^[=,;]$/) {
        initialiser = token == "="
    }
}

# The arguments of a macro that makes a string of them, such as a shader, are not names.
function after_quotation(file, i,    open) {
    do {
        i++
        open += (text[file, i] == "(") - (text[file, i] == ")")
    } while (open && i < count[file])
    return i
}

function find_names(file,    i) {
    depth = code_depth = initialiser = parentheses[0] = 0
    for (i = 1; i <= count[file]; i++) {
        if (text[file, i] ~ /^[A-Za-z_]/) {
            classify(file, i)
            if (text[file, i] in quoting && text[file, i + 1] == "(" && !directive[file, i]) {
                i = after_quotation(file, i)
            }
        } else if (!directive[file, i]) {
            follow_nesting(file, i)
        }
    }
}
