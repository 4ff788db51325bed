#!/bin/sh
# A program built with AddressSanitizer runs, and is counted once.
set -eu
. "$SRCDIR/ctests/stat/common.sh"

$CC -fsanitize=address -pthread -I"$SRCDIR/ctests" -I"$SRCDIR/src" -I"$STAGE/include" \
    -o sanitized "$SRCDIR/ctests/stat/steps.c" || skip "$CC has no AddressSanitizer"
export ASAN_OPTIONS=detect_leaks=0
./sanitized || skip "AddressSanitizer does not run here"
measure ./sanitized write=1 thread write=10 end exec env -i ASAN_OPTIONS=detect_leaks=0 ./sanitized write=100
expect_report "bytes and threads" '.totals | [.WRITE_BYTES, .THREADS_CREATED]' '[111,1]'
