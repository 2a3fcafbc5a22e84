# Turns the lines of the watch and its plugin into instructions a frame, for compare-counts.awk.
# Each line is named by `title` and its workload.

function report() {
    if (frames) {
        printf "%10d  %s, %s\n", total / frames, title, workload
    }
    total = 0
}

BEGIN { FS = "\t" }
$1 == "run" { report(); workload = $2; frames = $5 }
$1 == "count" { total += $3 }
END { report() }
