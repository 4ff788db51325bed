#!/bin/sh
# The C++ example counts 1000 lines of 10 bytes, and a write per line only with std::endl.
set -eu
. "$SRCDIR/ctests/support/case.sh"

"$BUILDDIR/examples/streams" >output.txt
expect_match output.txt '^std::endl: 10000 bytes in 1000 writes$'
expect_match output.txt '^newline: 10000 bytes in [1-9][0-9]? writes$'
