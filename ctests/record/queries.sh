#!/bin/sh
# Each example query in the manual finds something in a fresh recording.
. "$SRCDIR/ctests/record/common.sh"

record -- "$workload" many_locks 1
awk '/^```/ { name = /sql/ ? "query" ++count ".sql" : ""; next } name { print >name }' \
    "$SRCDIR/docs/recording-format.md"
for query in query*.sql; do
    sqlite3 -bail iosync.data ".read $query" >rows.txt || fail "$query"
    expect_match rows.txt .
done
