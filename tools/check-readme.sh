#!/bin/sh
# Usage: tools/check-readme.sh README EXAMPLE
# The first block of C in the README must be the example, which the tests compile and run.
awk 'inside && /^```/ { exit } inside { print } /^```c$/ { inside = 1 }' "$1" | diff -u "$2" -
