# Turns the lines of pellucid-count and its plugin into instructions a pixel. It shows the symbols
# of each run that take at least a `share` of its count.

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
        line = line sprintf(" %s %.2f,", best, counts[best] / pixels)
        delete counts[best]
    }
    sub(/,$/, "", line)
    printf "%-13s %-16s %7.2f  %s\n", workload, engine, total / pixels, line
    split("", counts)
    total = 0
}

BEGIN { FS = "\t" }
$1 == "run" { report(); workload = $2; engine = $3; pixels = $4 }
$1 == "count" { counts[$2] += $3; total += $3 }
END { report() }
