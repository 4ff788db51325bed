#!/bin/sh
# Only a WOULD_BLOCK event adds a system call to a transfer, and only while it is in use.
set -eu
. "$SRCDIR/ctests/support/case.sh"
need strace
strace -o /dev/null true || skip "strace may not trace here"

others="READ_BYTES:pipe WRITE_BYTES:pipe READ_SHORT READ_BLOCK_SIZE WRITE_ERR OPEN_FDS"
strace -o trace "$BUILDDIR/ctests/papi/transfers" \
    "$others" READ_WOULD_BLOCK "$others" WRITE_WOULD_BLOCK:pipe "READ_WOULD_BLOCK WRITE_WOULD_BLOCK" \
    "$others"

awk '/^getppid/ { if (inside) print added; inside = !inside; added = 0; next }
    !/^(read|write)\(/ { added++ }' trace >added
expect "calls added to 100 writes and 100 reads" "$(xargs <added)" "0 100 0 100 200 0"
