#!/bin/sh
# The component builds in a site's own PAPI, and passes its own tests and PAPI's there.
# timeout: 900
set -eu
. "$SRCDIR/ctests/install/common.sh"

copy_papi
"$SRCDIR/scripts/add-to-papi" papi
configure_site_papi --with-components=iosync --with-shlib-tools
quietly make -C papi/src comp_tests
quietly make -C papi/src/ctests all_native_events get_event_component cmpinfo

# With no PAPI_IOSYNC_ROOT, the runtime is found where pkg-config said it was.
run_papi_test() {
    as_user LD_LIBRARY_PATH="$PWD/papi/src" "papi/src/$1" >output.txt || { cat output.txt && fail "$1"; }
    expect_match output.txt '^PASSED'
}
run_papi_test components/iosync/tests/iosync_all_events
run_papi_test components/iosync/tests/iosync_transfers
run_papi_test ctests/get_event_component
run_papi_test ctests/cmpinfo

# This one passes even if a component adds nothing, so read what it did.
run_papi_test ctests/all_native_events
expect_match output.txt 'Added and Stopped iosync:::WRITE_BYTES successfully'
expect_match output.txt 'Added and Stopped iosync:::WRITE_BYTES:process successfully'
expect "events that could not be added" "$(grep 'Error adding iosync' output.txt)" ""
