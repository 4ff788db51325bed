#!/bin/sh
# With no target named, iosync studies what takes the time, within --source.
# timeout: 180
. "$SRCDIR/ctests/whatif/common.sh"

chosen() {
    ask "SELECT DISTINCT target FROM experiments WHERE target LIKE '$1' ORDER BY 1"
}

# A busy machine can make anything take long, so only what must be chosen is checked.
study points 14
expect_match said 'What if'
expect lock "$(chosen lock:queue%)" lock:queue_lock
expect "locks that nobody waits for" "$(chosen lock:cache%)$(chosen lock:touch%)" ''
expect "lines outside the program" "$(ask "SELECT count(*) FROM experiments
    WHERE target LIKE 'line:%' AND target NOT LIKE '%ctests/whatif/%'")" 0

study points 4 --source 'absent.c'
expect "lines outside --source" "$(chosen line:%)" ''

need_sampling
study computing 2 --source subject.c --progress WRITE_CALLS
expect_match said "$(marked busy)"
