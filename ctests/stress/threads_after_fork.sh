#!/bin/sh
# The child of a fork has counts of its own, even if a new thread makes its first counted call.
. "$SRCDIR/ctests/support/case.sh"

for way in fork clone; do
    iosync stat --csv --per-process -e WRITE_CALLS -o $way.csv -- \
        "$BUILDDIR/ctests/stress/workload" write $way write || fail "the program"
    expect "processes with 2000 writes after $way" "$(grep -c '^process.*,2000,' $way.csv)" 2
done
