#!/bin/sh
# Each format gives the figures of the recording, and the options choose as the manual says.
. "$SRCDIR/ctests/report/fixture.sh"
example iosync.data

iosync report >text || fail "reading ./iosync.data"
expect_match text '^  /data/log +200 ms +312 KiB +20,000 +1$'
expect_match text '^  queue_lock +mutex +400 ms +50.0 ms +8,000 +20,000$'
expect_match text '400 ms at work \(store.c:58\), held from compact \(store.c:33\)'
expect_match text '300 ms by worker \(101\), the rest by 1 more'
expect_match text '^  append \(log.h:7\) +write +~200 ms +~20,000 +~312 KiB$'
expect_match text '^      mostly from work \(store.c:60\)$'
expect_match text '^  cycles +not supported$'
expect_match text '^  request +20,000 +20000.0 +30.0 us$'
iosync report --top 1 --metric read_bytes >top
expect_match top '^  and 1 more'
expect_match top '^  load \(store.c:12\) +read +4.00 ms +16 +1.00 MiB$'
iosync report --metric SPIN_WAIT_NS >top
expect_match top '^No line has any SPIN_WAIT_NS'

example chosen "INSERT INTO totals VALUES ('MUTEX_HOLD_NS', 2500000), ('WRITE_BYTES:file', 2048),
    ('STDIO_FLUSH_CALLS', 1200)"
iosync report chosen | sed -n '/^Other events/,$p' | tr -s ' ' >events
expect "events named with -e" "$(tail -n +2 events | paste -s -d '|')" "$(printf ' %s|' \
    'cycles not supported' 'perf::TASK-CLOCK 777' 'MUTEX_HOLD_NS 2,500,000 2.50 ms' \
    'WRITE_BYTES:file 2,048 2.00 KiB') STDIO_FLUSH_CALLS 1,200"

expect totals "$(query '.totals | [.WRITE_BYTES, .cycles]')" '[320000,null]'
expect files "$(query '.files | map([.path, .read_bytes, .write_bytes, .left_open])')" \
    '[["/data/log",0,320000,1],["/data/input",1048576,0,0]]'
expect sizes "$(query '.files[0].write_sizes | map([.min_bytes, .calls])')" '[[4,1000],[16,19000]]'
expect "locks, ahead of idle waits" "$(query '.locks | map([.name, .contended, .wait_ns])')" \
    '[["queue_lock",8000,400000000],["table_lock",5,10000000],["finished",1,900000000]]'
expect frames "$(query '.call_paths[] | select(.operation == "write") |
    .frames | map(.function)')" \
    '["fflush","append","work","libc.so.6+0xabcd"]'

expect "folded bytes" "$(iosync report -f FOLDED --metric ' iosync:::Write_Bytes ')" \
    'libc.so.6+0xabcd;work;append;fflush 320000'
expect "one line for a stack's operations" "$(iosync report -f folded -m IO_NS | grep load)" \
    'main;load 5000000'
for case in IO_NS=205000000 SYNC_WAIT_NS=1310000000 MUTEX_WAIT_NS=410000000 READ_CALLS=16; do
    sum=$(iosync report -f folded -m "${case%=*}" | awk '{ sum += $NF } END { printf "%.0f", sum }')
    expect "folded ${case%=*}" "$sum" "${case#*=}"
done

iosync report -o out.trace.json
expect "a slow call" "$(jq -c '.stackFrames as $frames | .traceEvents[] | select(.cat == "write") |
    [.ph, .name, .ts, .dur, .tid, .args.bytes, $frames[.sf | tostring].name]' out.trace.json)" \
    '["X","write /data/log",200000,30000,101,16,"fflush (libc.so.6)"]'
expect "marks and samples" "$(jq -c '.traceEvents |
    [(.[] | select(.ph == "i").name), (.[] | select(.ph == "C").args.total)]' out.trace.json)" \
    '["load",60000,160000]'

iosync report -o out.CSV
expect csv "$(sqlite3 :memory: '.import --csv out.CSV report' \
    "SELECT path, write_bytes FROM report WHERE \"table\" = 'files' LIMIT 1" \
    "SELECT value FROM report WHERE name = 'READ_CALLS'" | xargs)" '/data/log|320000 16'
iosync report -o out.html
expect_match out.html '^<!DOCTYPE html>'
iosync report -o out.json --format text
expect_match out.json '^Findings'

example notes "UPDATE run SET timeline_dropped = 1234; INSERT INTO notes VALUES ('ld is static');
    INSERT INTO files (id, path, kind, read_ns) VALUES (3, '(other files)', 'other', 7);
    INSERT INTO locks (id, kind, name, wait_ns) VALUES (4, 'other', '(other locks)', 8);
    INSERT INTO call_paths VALUES (NULL, 'read', NULL, 1, 1, 9, 0)"
iosync report --top 1 notes >text
for note in 'ld is static' 'dropped 1,234' 'more files .* 7 ns' 'more locks .* 8 ns' \
    'more call paths .* 9 ns' 'estimated' '\(other files\) 7 ns' '\(other locks\) other 8 ns'; do
    expect_words text "$note"
done

example unwound "INSERT INTO stacks VALUES (6, NULL);
    INSERT INTO call_paths VALUES (6, 'read', NULL, 1, 1, 7, 0), (NULL, 'read', NULL, 1, 1, 9, 0)"
iosync report unwound >text
expect_match text '^  \(unknown\) +read +7 ns'
expect_match text '^  \(other call paths\) +read +9 ns'
iosync diff iosync.data unwound >text
expect_match text '^  \(unknown\) +read +0 ns +7 ns'

example threads "INSERT INTO threads VALUES (4, 1, 103, 'idle'), (5, 1, 104, 'idle');
    INSERT INTO locks (id, kind, name, wait_ns) VALUES (4, 'mutex', 'others from load', 9);
    INSERT INTO lock_waits VALUES (4, 102, 3, NULL, 1, 9)"
expect "the waiter of a lock that has no pid, and all threads" \
    "$(query '[.locks[2].waiters[].thread, (.threads | length)]' threads)" '["worker (102)",5]'
iosync report --top 2 threads | sed -n '/^Threads/,/^$/p' >text
expect_match text '^  and 1 more'

blank quiet
for format in text json csv html folded trace; do
    iosync report -f $format quiet >/dev/null || fail "$format of a run that did nothing"
    expect_refusal "cannot write 'standard output'" sh -c "iosync report -f $format >/dev/full"
done
cp iosync.data kept
ln -s iosync.data link
expect_refusal 'will not overwrite' iosync report -o link iosync.data
expect_refusal 'will not overwrite' iosync report -o iosync.data quiet
cmp iosync.data kept || fail "the recording changed"
expect_refusal "cannot write 'missing/out': No such" iosync report -o missing/out
expect_refusal "no format 'xml'.*json" iosync report -f xml
expect_refusal "do not carry 'OPEN_FDS'.*WRITE_BYTES" iosync report -f folded -m OPEN_FDS
expect_refusal 'takes a number' iosync report --top=-1

example long.data "UPDATE frames SET function = 'a::rather::long::name::of::' || function"
iosync report long.data >text
expect_match text '^      400 ms at a::rather::long::name::of::work \(store.c:58\),$'
expect_match text '^        held from a::rather::long::name::of::compact \(store.c:33\)$'
