#!/bin/sh
# Each file's bytes, for tar and sqlite3, are those that strace -y shows.
. "$SRCDIR/ctests/record/common.sh"
need strace tar
strace -o /dev/null true || skip 'strace cannot trace here'

# compare COMMAND...: runs it twice, from the same start.
compare() {
    rm -rf work && mkdir work
    strace -f -ff -y -s 0 -o trace -e trace=read,write,pread64,pwrite64,readv,writev "$@" >/dev/null ||
        fail "$*"
    cat trace.* | awk -F '[<>]' -v here="$(pwd -P)/" 'index($2, here) == 1 {
        name = substr($2, length(here) + 1); sub(/ \(deleted\)$/, "", name)
        count = split($0, words, " = "); moved[name, $1 ~ /write/] += words[count]; names[name]
    } END { for (name in names) print name, moved[name, 0] + 0, moved[name, 1] + 0 }' |
        LC_ALL=C sort >want.txt
    rm -rf trace.* work && mkdir work
    record -- "$@" >/dev/null
    ask 'SELECT name, read_bytes, write_bytes FROM here WHERE read_calls + write_calls ORDER BY name' |
        diff want.txt - || fail "the bytes of $1"
    [ "$(wc -l <want.txt)" -ge 2 ] || fail "strace saw too few files for $1"
    echo "$1: $(wc -l <want.txt) files agree"
    expect_sums
}

cp -R "$SRCDIR/src" input
tar cf input.tar input
compare tar cf work/out.tar input
compare tar xf input.tar -C work
compare sqlite3 work/data.db 'PRAGMA cache_size = 20; CREATE TABLE t (n, text);
    WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 20000)
    INSERT INTO t SELECT n, hex(n * n) FROM c; UPDATE t SET text = text || n; SELECT count(*) FROM t'
