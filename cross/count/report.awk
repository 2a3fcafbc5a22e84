# Turns the lines of pellucid-count and its plugin into instructions a pixel. It shows the symbols
# of each run that take at least a `share` of its count. A run that gives its number of frames also
# gets the millions of instructions in one, and its heap. Other lines pass through.

function report(    symbol, line, best) {
    if (!pixels) {
        return
    }
    while (1) {
        best = ""
        for (symbol in counts) {
            if (best == "" || counts[symbol] > counts[best]) {
                best = symbol
            }
        }
        if (best == "" || counts[best] < share * total) {
            break
        }
        # In the two-file build, a name that several files use ends with its file's.
        symbol = best
        sub(/_kernels_.*_[ch]/, "", symbol)
        line = line sprintf(" %s %.2f,", symbol, counts[best] / pixels)
        delete counts[best]
    }
    sub(/,$/, "", line)
    printf "%-18s %-16s %7.2f", workload, engine, total / pixels
    if (frames) {
        printf " %6.2f M %8s", total / frames / 1e6, heap
    }
    printf "  %s\n", line
    split("", counts)
    total = 0
    heap = ""
}

BEGIN { FS = "\t" }
$1 == "run" { report(); workload = $2; engine = $3; pixels = $4; frames = $5; next }
$1 == "heap" { heap = $2 " KiB"; next }
$1 == "count" { counts[$2] += $3; total += $3; next }
{ print }
END { report() }
