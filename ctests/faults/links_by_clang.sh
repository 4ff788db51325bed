#!/bin/sh
# Counts are exact however clang links the program and its libraries.
set -eu
. "$SRCDIR/ctests/faults/support/ordinary_program.sh"
need "$CLANG"
run_with_each_link "$CLANG"
