#!/bin/sh
# The high-level API counts qualified and instant events beside perf_event's, and none of its own
# files, messages or locks.
set -eu
. "$SRCDIR/ctests/tools/common.sh"
need jq

# measure PROGRAM EVENTS: leaves the report in report.json.
measure() {
    rm -rf papi_hl_output
    PAPI_EVENTS=$2 PAPI_HL_VERBOSE=1 "$1" >messages.txt
    cp papi_hl_output/*.json report.json
}

# values REGION EVENT: the distinct values, over all threads.
values() {
    jq -r --arg region "$1" --arg event "$2" \
        '[.threads[].regions[] | select(.name == $region)[$event] | .region_value? // . | tonumber]
         | unique | join(" ")' report.json
}

measure "$BUILDDIR/examples/recipes/regions" "iosync:::WRITE_BYTES:file, perf::TASK-CLOCK, \
iosync:::READ_BYTES:file:process, iosync:::OPEN_FDS, iosync:::WRITE_BYTES=instant"
size=$((4 * 65536))
expect "saved" "$(values save iosync:::WRITE_BYTES:file)" $size
expect "written while loading" "$(values load iosync:::WRITE_BYTES:file)" 0
expect "loaded" "$(values load iosync:::READ_BYTES:file:process)" $size
expect "written since the start, when loaded" "$(values load iosync:::WRITE_BYTES)" $size
expect "written in all, with PAPI's messages" "$(values run iosync:::WRITE_BYTES)" $size
expect "descriptors" "$(values run iosync:::OPEN_FDS)" -1
if has_task_clock; then
    [ "$(values save perf::TASK-CLOCK)" -gt 0 ] || fail "saving took no processor time"
fi

idle="MUTEX_LOCK_CALLS SYNC_WAIT_NS SLEEP_CALLS READ_CALLS OPEN_CALLS STAT_CALLS META_CALLS
    STDIO_WRITE_CALLS"
# shellcheck disable=SC2086 # one name per word
measure "$BUILDDIR/ctests/tools/hl_threads" \
    "$(printf 'iosync:::%s,' $idle WRITE_BYTES)perf::TASK-CLOCK"
expect "bytes of each thread's inner regions" "$(values inner iosync:::WRITE_BYTES)" "1 2 3 4"
expect "bytes of its outer region" "$(values outer iosync:::WRITE_BYTES)" "50 100 150 200"
for event in $idle; do
    expect "$event" "$(values outer "iosync:::$event")" 0
done
