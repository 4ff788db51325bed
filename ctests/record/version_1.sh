#!/bin/sh
# A recording made by iosync 0.1.0 still opens whole. Never make that file again.
. "$SRCDIR/ctests/record/common.sh"
need jq gzip

# It is of programs/planted.c, from which these figures come.
gzip -dc "$SRCDIR/ctests/record/version_1.iosync.gz" >iosync.data
expect_whole
iosync report --format json >report.json || fail 'the report'
expect 'notes' "$(jq -c '[.complete, .notes]' report.json)" '[true,[]]'
expect 'files' "$(jq -c '[.files[] | select(.write_bytes > 0) | [.write_calls, .write_bytes]] | sort' report.json)" \
    '[[1,1048576],[5000,15000]]'
expect 'locks' "$(jq -c '[.locks[] | [.name, .acquisitions, .contended]]' report.json)" \
    '[["hot_lock",3,1],["quiet_lock",10000,0]]'
for format in text csv html folded trace; do
    iosync report --format $format >report.$format || fail "the $format report"
    grep -q -e log_line -e hot_lock report.$format || fail "the $format report has neither culprit"
done
