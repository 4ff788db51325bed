#!/bin/sh
# What is recorded of each kind of lock, and of an address that is used again.
. "$SRCDIR/ctests/record/common.sh"

iosync record -- "$workload" kinds >waiter.txt || fail kinds
expect_whole
expect_sums
expect_rows 'locks' 'SELECT kind, name, acquisitions, contended,
    longest_ns >= 49e6 AND longest_ns <= wait_ns FROM locks ORDER BY kind, name' \
    "barrier gate 2 2 1,cond arrival 1 1 1,futex word 1 1 1,mutex guard 1 0 0,mutex table+8 4 2 1,\
rwlock index_lock 2 1 1,sem tokens 3 1 1,spin spinner 2 1 1"
expect_rows 'who waited, behind whom' "SELECT tid, waiter.line, holder.line FROM lock_waits
    JOIN sites waiter USING (stack) JOIN sites holder ON holder.stack = holder_stack
    ORDER BY wait_ns DESC LIMIT 1" \
    "$(cat waiter.txt) $(line_of workload.c waiter) $(line_of workload.c holder)"
expect_rows 'their waits on the timeline' 'SELECT count(DISTINCT lock) FROM timeline WHERE ns >= 49e6' 7

record -- "$workload" reuse
expect_rows 'objects at one address' 'SELECT name, acquisitions, contended FROM locks ORDER BY id' \
    "scenario_reuse (locks.c:$(line_of locks.c earlier)) 5 0,\
fight_over (workload.c:$(line_of workload.c first)) 3 1,scenario_reuse (locks.c:$(line_of locks.c later)) 1 0"
expect_rows 'addresses' 'SELECT count(DISTINCT address) FROM locks' 1

# A mutex that is often locked and never fought over is counted without a search for its record.
for has_threads in 0 1; do
    record -- "$workload" quiet $has_threads
    expect_sums
    expect_rows 'quiet mutexes' "SELECT name, kind, acquisitions FROM locks
        WHERE name IN ('remade', 'overlaid', 'forked', 'paused', 'fought') ORDER BY id" \
        "remade mutex 100,remade mutex 100,overlaid mutex 100,overlaid rwlock 1,overlaid mutex 100,\
forked mutex 200,forked mutex 100,paused mutex 200,fought mutex 103"
    expect_rows 'more than a thread remembers' "SELECT acquisitions, count(*) FROM locks
        WHERE name GLOB 'crowd*' GROUP BY acquisitions" '300 200'
    expect_rows 'holder of a quiet mutex' 'SELECT line FROM lock_waits
        JOIN sites ON sites.stack = holder_stack' "$(line_of workload.c holder)"

    [ "$(uname -m)" = x86_64 ] || continue
    iosync record -- "$workload" interrupted $has_threads >wins.txt || fail interrupted
    expect_rows 'under signals' "SELECT acquisitions FROM locks WHERE name = 'stepped'" "$(cat wins.txt)"
done

# whatif keeps a list of the held targets, which a handler tidies too. UBSan sees a slip there.
if [ "$(uname -m)" = x86_64 ]; then
    rm iosync.data
    iosync whatif --target lock:stepped --progress MUTEX_LOCK_CALLS -- "$workload" interrupted_unlock \
        >wins.txt || fail 'interrupted under whatif'
    expect_rows 'under signals and whatif' "SELECT acquisitions FROM locks WHERE name = 'stepped'" \
        "$(cat wins.txt)"
fi
