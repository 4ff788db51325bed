#!/bin/sh
# Fails when libc exports a variant of a wrapped function that is neither wrapped nor listed, with
# a reason, in left_out.txt.
set -eu
. "$SRCDIR/ctests/support/case.sh"
. "$SRCDIR/ctests/events/harness/inventory.sh"
need objdump

libc_functions >functions
expect_match functions '^wrapped .* pread64 '
sed -nE 's/^(KERNEL_CALL.*|[A-Z_]*CALL\(([A-Za-z0-9_]+),.*)/row \2/p' "$SRCDIR/src/wrap/calls.def" >rows
expect_match rows '^row read$'

awk -f "$SRCDIR/ctests/events/variants.awk" "$SRCDIR/ctests/events/left_out.txt" rows functions |
    sort -u >faults
cat faults
expect "faults" "$(wc -l <faults)" 0
