#!/bin/sh
# What is given to -o never costs the user a recording or another rank's report.
set -eu
# shellcheck source=ctests/support/case.sh
. "$SRCDIR/ctests/support/case.sh"

iosync record -o kept -- true
cp kept copy
expect_refusal 'will not overwrite' iosync stat -o kept -- touch ran
cmp kept copy || fail "the recording changed"
[ ! -e ran ] || fail "the program ran"

expect_refusal 'not a regular file' iosync record -o - -- true
[ ! -e ./- ] || fail "a file called - was made"

PMI_RANK=3 iosync stat -o 'a%%r' -- true
[ -s 'a%r.3' ] || fail "an escaped %r was taken for the rank"

iosync stat -o idle -- sleep 0.01
expect "tables with a sleep in them" "$(grep -E '^  (Waiting|Idle) ' idle | cut -c3-6)" Idle
iosync list iosync:::write_bytes:file >listed
expect_match listed WRITE_BYTES
