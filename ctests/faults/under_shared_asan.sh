#!/bin/sh
# gcc's AddressSanitizer interposes from a library, and must still see each read.
set -eu
. "$SRCDIR/ctests/faults/support/ordinary_program.sh"
need gcc
run_with_sanitizer gcc
