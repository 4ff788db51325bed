#!/bin/sh
# A missing or mismatched runtime disables the component, with a reason that says what to do.
set -eu
. "$SRCDIR/ctests/support/case.sh"

# expect_disabled ROOT PATTERN
expect_disabled() {
    export PAPI_IOSYNC_ROOT="$PWD/$1"
    papi_component_avail >components
    grep -A 1 '^Name: *iosync ' components >entry
    expect_match entry "Disabled: .*$2"
    papi_command_line iosync:::WRITE_BYTES >counts 2>&1 || true
    expect_match counts '^Failed adding: iosync:::WRITE_BYTES'
}

# fake_runtime ROOT SOURCE
fake_runtime() {
    mkdir -p "$1/lib"
    echo "$2" | $CC -shared -fPIC -I"$SRCDIR/components/iosync" -include runtime_interface.h \
        -o "$1/lib/libiosync.so.0" -x c -
}

expect_disabled missing 'Set PAPI_IOSYNC_ROOT'

mkdir -p damaged/lib
echo 'not a library' >damaged/lib/libiosync.so.0
expect_disabled damaged 'Set PAPI_IOSYNC_ROOT'

fake_runtime unrelated 'int unrelated;'
expect_disabled unrelated 'Set PAPI_IOSYNC_ROOT'

fake_runtime newer \
    'const struct iosync_runtime iosync_runtime = { IOSYNC_INTERFACE_VERSION + 1 };'
expect_disabled newer 'Rebuild PAPI.*version'
