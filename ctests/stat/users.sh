#!/bin/sh
# It works for a user who is not root, and names a set-uid program as the cause.
set -eu
. "$SRCDIR/ctests/stat/common.sh"
[ "$(id -u)" -eq 0 ] || skip "the other tests already ran without root"
need setpriv

as_nobody() {
    setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
}

copy_prefix prefix
chmod a+w .
as_nobody prefix/bin/steps || skip "another user cannot run programs here"
as_nobody prefix/bin/iosync stat --json -o report.json prefix/bin/steps write=1 fork write=10 end wait
expect_written "without root" 11
as_nobody prefix/bin/iosync stat --json -o report.json prefix/bin/steps bypass=500000
[ ! -e /proc/self/io ] || expect_note 'bypassed libc'
as_nobody prefix/bin/iosync stat --json -o report.json -e context-switches prefix/bin/steps sleep=1
expect_report "an event of the kernel's is never a false 0" '.totals["context-switches"] != 0' true
rm report.json

measure setpriv --reuid=65534 prefix/bin/steps write=1 2>messages.txt
expect_note 'steps was not measured: .* user'

# A copy of true that runs as nobody gives no one a privilege.
cp /bin/true set_uid
chown 65534 set_uid
chmod u+s set_uid
measure ./set_uid
jq -e '.processes == []' report.json >/dev/null || skip "this file system ignores set-uid"
expect_note 'set_uid was not measured: it is set-uid'
