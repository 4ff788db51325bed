#!/bin/sh
# Counts are exact however gcc links the program and its libraries.
set -eu
. "$SRCDIR/ctests/faults/support/ordinary_program.sh"
need gcc
run_with_each_link gcc
