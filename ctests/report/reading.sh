#!/bin/sh
# A file that is not a sound recording gets a clear error, and a partial one still opens.
. "$SRCDIR/ctests/report/fixture.sh"
example good

expect_refusal "cannot read 'iosync.data': No such file.*iosync record" iosync report
expect_refusal 'not a regular file' iosync report .
mkfifo fifo
expect_refusal 'not a regular file' iosync report fifo
: >empty
expect_refusal "'empty' is empty" iosync report good empty
seq 1000 >text
expect_refusal 'not an iosync recording' iosync report text
change foreign 'CREATE TABLE run (x)'
expect_refusal 'not an iosync recording' iosync report foreign
example newer 'PRAGMA user_version = 2'
expect_refusal 'newer iosync \(format 2' iosync report newer
head -c 20000 good >short
expect_refusal "'short' is damaged" iosync report short
for damage in 'DROP TABLE locks' 'ALTER TABLE files DROP COLUMN opens' 'DELETE FROM run' \
    'DROP TABLE notes; CREATE VIEW notes AS
        WITH RECURSIVE endless(text) AS (SELECT 1 UNION ALL SELECT 1 FROM endless)
        SELECT text FROM endless'; do
    example damaged "$damage"
    expect_refusal "'damaged' is damaged" iosync report damaged
done

for name in 'file:x?mode=memory' ':memory:' 'a b%41#'; do
    cp good "./$name"
    expect "a recording called $name" "$(query .totals.READ_CALLS "$name")" 16
done

example odd "UPDATE files SET write_ns = 'soon', read_bytes = -1 WHERE id = 2;
    UPDATE call_paths SET stack = 77 WHERE operation = 'read'; DELETE FROM frames WHERE id = 5;
    UPDATE locks SET wait_ns = 9223372036854775807; UPDATE timeline SET operation = 'dance'"
expect "what is sound is kept" "$(query '.files | map(.write_bytes + .read_bytes)' odd)" \
    '[1048576,320000]'
query '.notes[]' odd >notes
expect_match notes 'damaged \(odd\): 4 of its values'
iosync report -f json odd odd >twice
expect_match twice '"queue_lock".*"wait_ns":9223372036854775807,'

# Whatever a column holds, and wherever bytes are lost, the command ends by itself.
survive() {
    for format in text html trace; do
        iosync report -f $format "$1" "$1" >/dev/null 2>error
        [ $? -le 1 ] || fail "$format crashed on $2: $(cat error)"
    done
}
example whole ".read '$here/experiments.sql'"
for value in NULL "x'ff00'" 9223372036854775807 -9223372036854775808 1e308 0; do
    for table in $(sqlite3 whole .tables); do
        cp whole spoiled
        change spoiled "$(sqlite3 whole "SELECT 'UPDATE OR IGNORE $table SET ' || name || ' = ' ||
            \"$value\" || ';' FROM pragma_table_info('$table') WHERE NOT pk")"
        survive spoiled "$table full of $value"
    done
done
for page in $(seq 0 $(($(wc -c <whole) / 4096 - 1))); do
    cp whole spoiled
    printf '\377\001\200' | dd of=spoiled bs=1 seek=$((page * 4096 + 4080)) conv=notrunc status=none
    survive spoiled "page $page"
done

mkdir folder
example folder/killed 'UPDATE run SET complete = 0'
cksum folder/* >before
chmod a-w folder folder/*
iosync report folder/killed >text
expect_match text 'recording is partial'
cksum folder/* | cmp - before || fail "reading changed the folder"
chmod u+w folder

need strace
strace -o calls -e trace=fcntl,flock,openat iosync report good >/dev/null || skip "cannot trace"
expect_match calls 'good", O_RDONLY'
expect "locks taken" "$(grep -cE 'flock|F_(OFD_)?[SG]ETLK' calls)" 0
