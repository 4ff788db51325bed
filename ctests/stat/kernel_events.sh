#!/bin/sh
# Events of the kernel's are counted for the same processes, or shown as absent.
set -eu
. "$SRCDIR/ctests/stat/common.sh"

measure -e ' iosync:::write_bytes, Write_Bytes:Other,WRITE_BYTES' -e cycles steps write=5
expect_report "our names" '.totals | [.WRITE_BYTES, .["WRITE_BYTES:other"]]' '[5,5]'
expect_report "cycles are counted or absent, never 0" '.totals.cycles > 0 or .not_counted.cycles != null' true
if [ "$(uname -m)" = x86_64 ]; then
    measure -e amd64_k7::DATA_CACHE_MISSES true
    expect_report "another CPU's event" '.not_counted["amd64_k7::DATA_CACHE_MISSES"]' '"not supported"'
fi

faults() {
    measure -e perf::PAGE-FAULTS,perf::TASK-CLOCK "$@"
    jq '.totals["perf::PAGE-FAULTS"]' report.json
}
[ "$(faults true)" != null ] || skip "perf_event_open is not allowed here"
alone=$(faults --no-follow sh -c 'seq 40 | xargs -n 1 true')
tree=$(faults sh -c 'seq 40 | xargs -n 1 true')
[ "$tree" -gt $((5 * alone)) ] || fail "faults: $tree with 42 children, $alone without"
expect_report "task-clock is within the wall time of those that run at once" \
    '.totals["perf::TASK-CLOCK"] > 0 and .totals["perf::TASK-CLOCK"] < 4 * .wall_ns' true
faults -I 5 steps repeat=10 fork write=1 end wait sleep=5 end
expect_report "samples add up" '([.samples[].totals["perf::PAGE-FAULTS"]] | add) == .totals["perf::PAGE-FAULTS"]' true
expect "while paused" "$(faults --delay 1h true)" null

measure -e WRITE_BYTES,perf::TASK-CLOCK steps write=1
expect_written "no pause, no note" 1
measure -e WRITE_BYTES steps pause write=10 resume write=1
expect_written "no kernel event, no note" 1
measure -e WRITE_BYTES,perf::TASK-CLOCK steps pause=thread write=10 resume=thread write=1
expect_note '^perf::TASK-CLOCK .*iosync_pause'
measure -e WRITE_BYTES,perf::TASK-CLOCK --start-paused steps resume write=1
expect_note '^perf::TASK-CLOCK .*iosync_resume'
