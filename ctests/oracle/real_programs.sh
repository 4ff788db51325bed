#!/bin/sh
# Runs the oracle over the given workloads, or over all of them.
# timeout: 600
set -eu
. "$SRCDIR/ctests/support/case.sh"
need python3 strace
exec python3 -B "$SRCDIR/ctests/oracle/real_programs.py" "$@"
