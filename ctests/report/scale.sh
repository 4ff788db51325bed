#!/bin/sh
# Large and many recordings are reported exactly. Work that grew with the square would time out.
# timeout: 240
. "$SRCDIR/ctests/report/fixture.sh"

large huge 100000 1000000 1000 0
iosync report huge >text || fail "a large recording"
expect_match text '^  and 99,992 more'
expect_match text '^  and 999,992 more'
expect "rows of locks" "$(iosync report -f csv huge | grep -c '^locks,')" 1000003

large rank 200 100 200 0
for rank in $(seq 1000); do
    ln rank "rank.$rank"
done
# Few descriptors: recordings are read one at a time. The limit is on CPU time, which load spares.
prlimit --nofile=32 --cpu=10 iosync report -f json rank.* >merged || fail "1,000 recordings"
expect "merged" "$(jq -c '[.totals.WRITE_CALLS, (.files, .locks, .call_paths | length),
    .files[0].ns_per_recording.recordings]' merged)" '[20000000,202,103,206,1000]'
