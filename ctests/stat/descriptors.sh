#!/bin/sh
# What the program closes is closed, though iosync inherited it too.
set -eu
. "$SRCDIR/ctests/stat/common.sh"
need flock python3

# The program goes on only once the reader has seen the end of the pipe.
for command in stat record; do
    iosync $command -o $command.out sh -c "exec 7>&-; steps await=$command.seen" 7>&1 >/dev/null |
        { timeout 20 cat || touch held; touch $command.seen; }
    [ ! -e held ] || fail "iosync $command holds a pipe that the program has closed"
done
(exec 7>lock && flock 7 && exec iosync stat sh -c 'exec 7>&-; flock --timeout 20 lock true') ||
    fail "iosync holds a lock on a file that the program has closed"

cat >locked.py <<'END'
import fcntl, os, sys
file = os.open("lock", os.O_RDWR)
os.set_inheritable(file, True)
try:
    fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
except BlockingIOError:
    sys.exit(9)
os.execvp(sys.argv[1], sys.argv[1:])
END
# A record lock that was taken for the run lasts as long.
expect_status 9 python3 locked.py iosync stat sh -c 'sleep 0.1; python3 locked.py true'

expect "a report to a descriptor" "$(iosync stat -o /dev/fd/7 true 7>&1 | grep -c ' wall, ')" 1
mkdir folder
ln -s /dev/fd/7 link
iosync record -o link/run true 7<folder
