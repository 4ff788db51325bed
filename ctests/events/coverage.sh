#!/bin/sh
# Fails when the component lists an event, or wraps a function, that no value test covers.
set -eu
. "$SRCDIR/ctests/support/case.sh"
. "$SRCDIR/ctests/events/harness/inventory.sh"
need objdump

value_test_subjects >subjects
libc_functions >functions
expect_match subjects '^unexpected READ_BYTES:pipe:process$' >/dev/null

# A regular file is always ready, and no signal interrupts it.
impossible='_(WOULD_BLOCK|INTERRUPTED):file'
awk -v impossible="$impossible" '
    $1 == "expected" { expected[$2] }
    $1 == "unexpected" && $2 !~ impossible { listed[$2] }
    END { for (event in listed) if (!(event in expected)) print event }' subjects >untested
expect "events that no test expects to count" "$(sort untested | xargs)" ""

# One name stands for all that share its address.
awk '
    $1 == "called" { called[$2] }
    $1 == "wrapped" { names[$2] = names[$2] " " $3; if ($3 in called) covered[$2] }
    END { for (address in names) if (!(address in covered)) print names[address] }
' subjects functions >uncalled
expect "wrapped functions that no test calls" "$(sort uncalled | xargs)" ""
