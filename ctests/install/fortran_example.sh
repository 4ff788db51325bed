#!/bin/sh
# The Fortran example counts its array of 100000 eight-byte reals, in each direction.
set -eu
. "$SRCDIR/ctests/support/case.sh"

expect "output" "$("$BUILDDIR/examples/checkpoint")" "saved 800000 bytes, loaded 800000 bytes"
