#!/bin/sh
# jemalloc locks mutexes inside malloc, in thread destructors and around fork.
set -eu
. "$SRCDIR/ctests/faults/support/ordinary_program.sh"
run_with_allocator libjemalloc.so.2 mallctl
