#!/bin/sh
# Recordings merge by path, name and frames, whatever their ids and addresses.
. "$SRCDIR/ctests/report/fixture.sh"
twins="INSERT INTO locks (id, kind, name, wait_ns) VALUES
    (4, 'mutex', 'twin', 30), (5, 'mutex', 'twin', 5), (6, 'rwlock', 'twin', 1)"
example one "UPDATE run SET rank = 0; $twins"
example two "$twins; UPDATE run SET rank = 1, started_unix_ns = started_unix_ns + 5000000;
    UPDATE frames SET id = id + 50, address = address + 16 * (function IS NOT NULL);
    UPDATE stack_frames SET frame = frame + 50; UPDATE stacks SET site = site + 50;
    UPDATE files SET path = '/data/input.1' WHERE id = 1;
    UPDATE files SET write_bytes = 80000, slowest_ns = 70000000 WHERE id = 2;
    UPDATE totals SET value = 80000 WHERE event = 'WRITE_BYTES';
    UPDATE totals SET value = 48 WHERE event = 'READ_CALLS';
    UPDATE totals SET value = 1024 WHERE event = 'READ_BLOCK_SIZE'"

expect "objects of one name stay apart" \
    "$(query '[.locks[] | select(.name == "twin").wait_ns]' one)" '[30,5,1]'
expect "and merge with their like" \
    "$(query '[.locks[] | select(.name == "twin").wait_ns]' one two)" '[60,10,2]'
expect files "$(query '.files | map([.path, .write_bytes, .slowest_ns])' one two)" \
    '[["/data/log",400000,70000000],["/data/input",0,900000],["/data/input.1",0,900000]]'
expect "call paths" "$(query '.call_paths | map([.operation, .calls, .file]) | .[2:5]' one two)" \
    '[["write",40000,"/data/log"],["mutex",10,null],["read",32,null]]'
expect "a mean, by its calls" "$(query .totals.READ_BLOCK_SIZE one two)" \
    $(((16 * 65536 + 48 * 1024) / 64))

# mean NAME SIZE [CALLS]: a recording of `-e READ_BLOCK_SIZE:file`, with or without READ_CALLS:file.
mean() {
    example "$1" "INSERT INTO totals VALUES ('READ_BLOCK_SIZE:file', $2)
        ${3:+", ('READ_CALLS:file', $3)"}; INSERT INTO mark_totals
        VALUES ('load', 'READ_BLOCK_SIZE:file', $2)"
}
mean small 100 3
mean large 500 1
mean unweighed 300
qualified='.totals["READ_BLOCK_SIZE:file"]'
expect "a qualified mean" "$(query "$qualified" small large)" 200
expect "beside a recording without it" "$(query "$qualified" small one large)" 200
expect "without its calls" "$(query "$qualified" large unweighed)" 400
expect "in a mark" "$(query '.marks[0].totals | keys' small large)" '["READ_BYTES"]'
example partial "DELETE FROM totals WHERE event = 'READ_BLOCK_SIZE'"
expect "calls of a recording without the mean" "$(query .totals.READ_BLOCK_SIZE one partial)" 65536

expect "a total's spread" "$(query .totals_per_recording.WRITE_BYTES two one)" \
    '{"least":80000,"mean":200000,"most":320000,"most_in":"rank 0","recordings":2}'
expect "a file's spread" "$(query '.files[0].bytes_per_recording | [.least, .most]' one two)" \
    '[80000,320000]'

iosync report one two >text
expect_match text '^  WRITE_BYTES +78.1 KiB +195 KiB +312 KiB +rank 0$'
expect "the trace's processes and clocks" "$(iosync report -f trace two one |
    jq -c '[.traceEvents[] | select(.cat == "write") | [.pid, .ts]]')" '[[1,205000],[2,200000]]'
