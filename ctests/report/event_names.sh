#!/bin/sh
# A name that is no event gets a hint, and a suggestion only if one is near.
. "$SRCDIR/ctests/support/case.sh"

expect_refusal "no event 'zzz'\. 'iosync list'" iosync stat -e zzz true
expect_refusal 'Did you mean FSYNC_CALLS\?' iosync stat -e sync_calls true
expect_refusal "no event matches 'cycles'.*-e takes them" iosync list cycles
