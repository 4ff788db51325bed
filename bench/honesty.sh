#!/bin/sh
# Every row of the benchmark is counted exactly, and a tool that did not count gets no figure.
# timeout: 180
set -eu
# shellcheck source=ctests/support/case.sh
. "$SRCDIR/ctests/support/case.sh"
need python3

bench() {
    "$SRCDIR/bench/run" "$BUILDDIR/bench/probe" --repeats=1 --milliseconds=1 "$@"
}

bench --minimal="$BUILDDIR/bench/.libs/minimal.so" --rows=. >all.md ||
    { cat all.md && fail "a row was not counted"; }
expect_match all.md '^Darshan was not found'
expect_match all.md 'no event added.* holds \|$'
expect_match all.md 'only mutex events in use.* holds \|$'
expect_match all.md 'no .STDIO_\*. in use.* holds \|$'

bench --iosync="$STAGE/bin/iosync" --rows="command's targets|each interface|small input: .true" \
    >command.md || { cat command.md && fail "a row of the command was not counted"; }

# A peer that runs the program and records nothing.
cat >idle-gprofng <<'END'
#!/bin/sh
[ "$1" = collect ] || exit 0
while [ ! -f "$1" ]; do shift; done
exec "$@"
END
chmod +x idle-gprofng
expect_refusal 'gprofng.*counted 0 of' bench --gprofng=./idle-gprofng --rows='peers: .pread'
expect_match refusal.txt '\| failed \|$'

expect_refusal 'no row matches' bench --rows='no such row'
expect_refusal 'no regular expression' bench --rows='('
