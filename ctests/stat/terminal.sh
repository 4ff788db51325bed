#!/bin/sh
# The program has the terminal, gets Ctrl-C once, stops at Ctrl-Z, and the report is still printed.
set -eu
. "$SRCDIR/ctests/stat/common.sh"
need python3
exec python3 -B "$SRCDIR/ctests/stat/terminal.py"
