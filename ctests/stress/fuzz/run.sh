#!/bin/sh
# Runs one fuzzer from a fixed seed: run.sh NAME RUNS. With FUZZ_SECONDS it runs that long instead.
# timeout: 3600
. "$SRCDIR/ctests/report/fixture.sh"
example example.data ".read '$here/experiments.sql'"

length=-runs=$2
[ -z "${FUZZ_SECONDS:-}" ] || length=-max_total_time=$FUZZ_SECONDS
# The command frees little before it exits, and what it prints is of no interest.
ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16 "$BUILDDIR/ctests/stress/fuzz/$1" "$length" \
    -seed="${FUZZ_SEED:-1}" -max_len=400 -len_control=0 -timeout=60 -close_fd_mask=3 \
    -rss_limit_mb=4096 -dict="$SRCDIR/ctests/stress/fuzz/words.dict" \
    -artifact_prefix="$BUILDDIR/ctests/stress/fuzz/$1-" >log.txt 2>&1 ||
    { tail -n 60 log.txt && fail "the fuzzer $1"; }
grep DONE log.txt
