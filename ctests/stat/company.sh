#!/bin/sh
# Programs that bring PAPI, another iosync or a second copy of the runtime are counted once.
set -eu
. "$SRCDIR/ctests/stat/common.sh"

measure with_papi
expect_written "with its own PAPI sets" 11101
measure -e READ_CALLS --start-paused with_papi

copy_prefix other
PAPI_IOSYNC_ROOT=$PWD/other measure with_papi
expect_written "with PAPI's runtime in another prefix" 11101

for inner in iosync other/bin/iosync; do
    measure sh -c "steps write=1; $inner stat --json -o inner.json env -i '$(command -v steps)' write=10"
    expect "inside $inner" "$(jq -c '[.totals.WRITE_BYTES, .notes[]]' inner.json)" '[10]'
    expect_report "outside it" '[.processes[] | select(.command | test("^[^ ]*steps")).totals.WRITE_BYTES]' '[1]'
    expect_note 'under another iosync'
done
