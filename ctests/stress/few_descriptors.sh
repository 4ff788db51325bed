#!/bin/sh
# Counts stay exact when the program, or iosync itself, has hardly a descriptor to spare.
. "$SRCDIR/ctests/stress/hostile.sh"
need prlimit

expect_writes 4000 "$workload" use-up-descriptors write fork write
around="prlimit --nofile=16"
expect_writes 4000 "$workload" write fork write
