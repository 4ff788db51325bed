#!/bin/sh
# Each fault is found with its number and its line, and its innocent look-alike is not.
. "$SRCDIR/ctests/report/fixture.sh"

example run
expect "the example" "$(query '.findings | map([.kind, .subject, .count, .site.label])' run)" \
    "$(jq -c -n '[["hot_lock", "queue_lock", 8000, "work (store.c:58)"],
                  ["tiny_writes", "/data/log", 20000, "append (log.h:7)"]]')"
iosync report run >text
expect_words text \
    '1. queue_lock holds 98% of the waiting for locks: 400 ms .* compact \(store.c:33\)'
expect_words text \
    '2. 20,000 tiny writes to /data/log \(16 B each\) took 200 ms, at append \(log.h:7\)'

# finds WHAT KIND EXPECTED SQL: the count and line of each finding of that kind, after the change.
finds() {
    example run "$4"
    expect "$1" "$(query "[.findings[] | select(.kind == \"$2\") | .count, .site.line] |
        map(tostring) | join(\" \")" run)" "$3"
}

finds "large writes" tiny_writes "" 'UPDATE files SET write_bytes = 20000 * 4096 WHERE id = 2'
finds "a few tiny writes" tiny_writes "" 'UPDATE files SET write_calls = 500, write_bytes = 500'
finds "tiny writes that cost nothing" tiny_writes "" 'UPDATE files SET write_ns = 1000'
finds "replies" tiny_writes "" "UPDATE files SET kind = 'socket', read_calls = 20000"
finds "an eventfd" tiny_writes "" "UPDATE files SET kind = 'special', path = 'anon_inode:[eventfd]'"
several="INSERT INTO files (path, kind, write_calls, write_bytes, write_ns)
    SELECT '/data/' || id, 'file', 500, 500, 1000 FROM frames; UPDATE call_paths SET file = NULL"
finds "one line on many files" tiny_writes "24500 7" "$several"
finds "two lines that might be to blame" tiny_writes "24500 null" "$several;
    INSERT INTO call_paths VALUES (1, 'write', NULL, 20000, 20000, 1, 0)"

reads='UPDATE files SET read_calls = 100000, read_ns = 90000000 WHERE id = 1;
    UPDATE call_paths SET calls = 100000 WHERE file = 1'
finds "tiny reads" tiny_reads "100000 12" "$reads"
finds "tiny messages from a pipe" tiny_reads "" "$reads; UPDATE files SET kind = 'pipe'"

syncs="UPDATE files SET sync_calls = 300, sync_ns = 500000000 WHERE id = 2;
    INSERT INTO call_paths VALUES (4, 'fsync', 2, 300, 0, 500000000, 0)"
finds "an fsync per record" frequent_fsync "300 33" "$syncs"
finds "an fsync per checkpoint" frequent_fsync "" "$syncs; UPDATE files SET write_bytes = 300 << 20"

opens='UPDATE files SET opens = 900, meta_ns = 50000000 WHERE id = 1;
    UPDATE openings SET opened = 900 WHERE file = 1'
finds "a reopened file" reopened_file "900 12" "$opens"
processes='INSERT INTO processes (pid)
    SELECT 1000 + row_number() OVER () FROM frames, frames, frames'
finds "many processes that open it once" reopened_file "" "$opens; $processes"

leak='UPDATE openings SET opened = 400, left_open = 400 WHERE file = 1'
finds "a leak" leaked_descriptors "400 12" "$leak"
finds "many processes that leave one each" leaked_descriptors "" "$leak; $processes"

finds "idle waits alone" hot_lock "" \
    "DELETE FROM lock_waits; DELETE FROM locks WHERE kind = 'mutex'"
finds "waiting that is shared out" hot_lock "" 'UPDATE locks SET wait_ns = 400000000'
finds "one lock in each of three processes" hot_lock "8200 58" "INSERT INTO locks
    (kind, name, contended, wait_ns)
    VALUES ('mutex', 'queue_lock', 100, 400000000), ('mutex', 'queue_lock', 100, 400000000)"
finds "little waiting" hot_lock "" 'UPDATE locks SET wait_ns = wait_ns / 100'

for rank in 0 1 2 3; do
    example rank$rank "UPDATE run SET rank = $rank, host = 'node$rank', wall_ns = wall_ns + $rank"
done
stragglers='[.findings[] | select(.kind == "straggler").text] | join(" ")'
expect "even ranks" "$(query "$stragglers" rank?)" ""
change rank1 'UPDATE run SET wall_ns = 3000000000'
expect "a late rank" "$(query "$stragglers" rank?)" \
    'On node1, rank 1 straggles: it ran for 3.00 s, against 1.00 s for the median rank.'
change rank2 "UPDATE totals SET value = 800000000 WHERE event = 'IO_NS'"
expect "a rank with slow I/O" "$(query "$stragglers" rank?)" \
    'On node2, rank 2 straggles: it was in I/O for 800 ms, against 205 ms for the median rank.'
