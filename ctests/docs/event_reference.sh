#!/bin/sh
# The event reference and the man page list what the event table holds.
set -eu
# shellcheck source=ctests/support/case.sh
. "$SRCDIR/ctests/support/case.sh"
need iosync

sed -n '/^<!-- From /,/^<!-- End /p' "$SRCDIR/docs/events.md" | grep '^[|#]' >documented
iosync list --markdown | grep '^[|#]' >listed
diff documented listed || fail "docs/events.md is not what 'iosync list --markdown' prints"

# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n 's/^| `\([A-Z_]*\)`.*/\1/p' listed >names
[ "$(wc -l <names)" -eq "$(grep -c '^EVENT(' "$SRCDIR/src/format/events.def")" ] ||
    fail "iosync list leaves events out"
sed -n '/^\.SH EVENTS/,$s/^\.B \([A-Z_]*\)$/\1/p' "$BUILDDIR/man/iosync-events.7" | diff - names ||
    fail "the man page lists other events"
