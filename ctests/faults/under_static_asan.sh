#!/bin/sh
# clang's AddressSanitizer interposes from the program, and must still see each read.
set -eu
. "$SRCDIR/ctests/faults/support/ordinary_program.sh"
need "$CLANG"
run_with_sanitizer "$CLANG"
