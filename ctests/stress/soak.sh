#!/bin/sh
# Runs the soak alone, under iosync stat and under iosync record, and expects its own totals.
# timeout: 300
. "$SRCDIR/ctests/support/case.sh"
need sqlite3
soak=$BUILDDIR/ctests/stress/soak

"$soak" || fail "the soak alone"
events=$(cut -d ' ' -f 1 tally | paste -s -d ,)

rm tally
iosync stat --csv -o counts.csv -e "$events" -- "$soak" || fail "the soak under iosync stat"
while read -r event total; do
    expect_match counts.csv "(^|,)$event,(.*,)?$total(,|\$)"
done <tally

rm tally
iosync record -o run.data -e "$events" -- "$soak" || fail "the soak under iosync record"
while read -r event total; do
    expect "recorded $event" "$(sqlite3 run.data "SELECT value FROM totals WHERE event = '$event'")" \
        "$total"
done <tally
expect "bytes by file" "WRITE_BYTES $(sqlite3 run.data 'SELECT sum(write_bytes) FROM files')" \
    "$(head -n 1 tally)"
expect "notes of damage" "$(iosync report run.data | grep -c damaged)" 0
