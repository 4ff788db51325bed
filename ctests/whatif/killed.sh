#!/bin/sh
# A command that is killed leaves its program to run at full speed.
# timeout: 180
. "$SRCDIR/ctests/whatif/common.sh"

iosync whatif --target 'file:*.target' -- "$BUILDDIR/ctests/whatif/orphan" | cat >output
expect_match output '^free again$'
