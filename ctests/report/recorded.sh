#!/bin/sh
# What iosync record writes, the reports read: nothing is taken for damage, and the figures are dd's.
. "$SRCDIR/ctests/report/fixture.sh"

iosync record -- dd if=/dev/zero of=out bs=8 count=20000 status=none || fail "recording"
expect "the file" "$(query '.files[] | select(.path | endswith("/out")) |
    [.write_calls, .write_bytes, .write_sizes[].min_bytes]')" '[20000,160000,4]'
expect "the finding" "$(query '[.findings[] | select(.kind == "tiny_writes").count]')" '[20000]'
expect "notes of damage" "$(query '[.notes[] | select(test("damaged|partial"))]')" '[]'
expect "notes of a damaged timeline" "$(iosync report -f trace | grep -c 'is damaged')" 0

iosync record -- dd if=/dev/zero of=out bs=160000 count=1 status=none || fail "recording again"
iosync diff iosync.data.old iosync.data >text || fail diff
expect_match text '^  Gone:  20,000 tiny writes'
expect_match text 'write_calls: 20,000 -> 1$'
