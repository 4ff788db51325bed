#!/bin/sh
# A signal reaches the program once, whichever processes it was sent to.
# timeout: 180
set -eu
. "$SRCDIR/ctests/stat/common.sh"
need python3 pgrep pidof
exec python3 -B "$SRCDIR/ctests/stat/signals.py"
