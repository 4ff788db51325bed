#!/bin/sh
# tcmalloc replaces mmap as well as malloc, and waits through syscall().
set -eu
. "$SRCDIR/ctests/faults/support/ordinary_program.sh"
run_with_allocator libtcmalloc_minimal.so.4 tc_malloc
