# Compares two lists of instruction counts: the baseline, then today's. A gain fails as a loss does,
# since a baseline that is too high would hide the next loss.
# `advice` may say how to save another baseline.
BEGIN {
    tolerance = 5
    advice = advice ? advice : "The counts differ from bench/counts.txt. If that is meant, run ./dev counts --save."
}

/^#/ { next }

{
    count = $1
    sub(/^ *[0-9]+ +/, "")
}

FILENAME == ARGV[1] {
    baseline[$0] = count
    next
}

{
    compared++
    if (!($0 in baseline) || baseline[$0] == 0) {
        printf "%10d  %7s  %s: NOT IN THE BASELINE\n", count, "", $0
        failed++
        next
    }
    change = 100 * (count / baseline[$0] - 1)
    verdict = change > tolerance ? ": SLOWER" : change < -tolerance ? ": FASTER" : ""
    printf "%10d  %+6.1f%%  %s%s\n", count, change, $0, verdict
    failed += verdict != ""
    delete baseline[$0]
}

END {
    for (title in baseline) {
        printf "%10s  %7s  %s: NOT COUNTED\n", "", "", title
        failed++
    }
    if (failed || !compared) {
        print advice
        exit 1
    }
    printf "All %d counts are within %d%% of the baseline.\n", compared, tolerance
}
