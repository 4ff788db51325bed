#!/bin/sh
# Pauses and marks from iosync.h divide the counts exactly, across threads and processes.
# shellcheck disable=SC2016 # jq expands these
set -eu
. "$SRCDIR/ctests/stat/common.sh"

expect_marks() {
    expect_report "$1" '[.marks[] | select(.totals.WRITE_BYTES > 0) | .label, .totals.WRITE_BYTES]' "$2"
}

measure steps write=1 pause pause write=10 thread write=100 end resume write=1000
expect_written "a pause of the process, which does not nest" 1001
measure steps pause=thread write=1 thread write=10 end resume=thread write=100
expect_written "a pause of one thread" 110
measure steps background write=1 touch=a await=b write=10 touch=c await=d write=100 end \
    await=a pause touch=b await=c resume touch=d join
expect_written "a pause reaches a running thread" 101
measure steps pause fork write=1 resume write=10 end wait write=100 exec steps write=1000 resume write=10000
expect_written "a pause lasts through fork and exec" 10010
measure steps pause fork await=e write=1 end resume touch=e wait write=10
expect_written "a child is as its parent was at the fork" 10
measure steps pause spawn='steps write=1' resume spawn='steps write=10' pause wait wait
expect_written "and at the spawn" 10
measure steps pause popen='steps write=1' resume pclose
expect_written "and at popen" 0

measure --start-paused steps write=1 resume write=10 thread write=100 end pause write=1000
expect_written "--start-paused, resumed by the process" 110
measure --start-paused steps write=1 thread resume=thread write=10 end write=100
expect_written "--start-paused, resumed by a thread" 10
measure --start-paused steps write=1
expect_note 'still paused'

measure steps write=1 mark=a write=10 mark=b thread write=100 end mark=a pause write=5 resume write=1000
expect_marks marks '["(before any mark)",1,"a",1010,"b",100]'
expect_report visits '[.marks[].visits]' '[0,2,1]'
measure steps mark=a fork await=f write=1 end spawn='steps write=10' mark=b touch=f wait wait \
    exec steps write=100
expect_marks "marks through fork, spawn and exec" '["a",11,"b",100]'
measure steps mark=a repeat=20 fork write=1 end wait end sleep=60 mark=b
expect_report "children do not add to a mark's time" \
    '.marks[1].ns >= 59e6 and ([.marks[].ns] | add) <= .wall_ns * 1.5' true

# shellcheck disable=SC2046 # one word each
measure steps $(seq -f 'mark=%g write=1' 1100) $(seq -f 'progress=%g' 300)
expect_report "past 1,022 labels" '[(.marks | length), (.marks[-1] | .label, .totals.WRITE_BYTES)]' \
    '[1024,"(other marks)",78]'
expect_report "past 255 points" '[(.points | length), ([.points[].visits] | add)]' '[256,300]'

measure steps begin=a sleep=20 thread finish=a progress=b end pause progress=b resume progress=c
expect_report points '[.points[] | .name, .kind, .visits]' \
    '["a","latency",1,"b","throughput",1,"c","throughput",1]'
expect_report "latency and rate" '.wall_ns as $wall | .points[0] | .mean_latency_ns >= 19e6 and
    .mean_latency_ns <= $wall and (.per_second * $wall / 1e9 - 1 | fabs) < 1e-6' true
