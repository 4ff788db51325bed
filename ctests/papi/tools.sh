#!/bin/sh
# PAPI's own tools show the component, describe its events and count with them.
set -eu
. "$SRCDIR/ctests/support/case.sh"

papi_component_avail >components
sed -n '/^Active components/,$p' components >active
expect_match active '^Name: +iosync +[A-Za-z]'

papi_native_avail -i iosync::: >events
expect_match events '^\| iosync:::READ_BYTES '
expect_match events '^\| iosync:::PROGRESS_VISITS '
for qualifier in process file socket pipe other; do
    expect_match events "^\| +:$qualifier " >/dev/null
done

papi_native_avail -e iosync:::WRITE_NS:pipe >event
expect_match event '^Event name: +iosync:::WRITE_NS:pipe'
expect_match event '^Description: +[A-Z]'

# Between its start and stop the tool only computes.
papi_command_line iosync:::WRITE_BYTES iosync:::READ_CALLS:file:process >counts
expect_match counts '^Successfully added: iosync:::WRITE_BYTES'
expect_match counts '^iosync:::WRITE_BYTES :[[:space:]]+0 '
expect_match counts '^iosync:::READ_CALLS:file:process :[[:space:]]+0 '

papi_command_line iosync:::WRITE_BYTES:disk >refusal 2>&1 || true
expect_match refusal 'Event does not exist'
