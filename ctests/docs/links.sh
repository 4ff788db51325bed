#!/bin/sh
# Every relative link in the manual leads to a file, and to a heading that the file has.
set -eu
# shellcheck source=ctests/support/case.sh
. "$SRCDIR/ctests/support/case.sh"

anchors() {
    sed -n 's/^#\{1,\} //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'
}

for page in "$SRCDIR"/*.md "$SRCDIR"/docs/*.md; do
    grep -o '\]([^):]*)' "$page" | sed 's/^](//; s/)$//' | while IFS='#' read -r file anchor; do
        target=$(dirname "$page")/${file:-$(basename "$page")}
        if [ ! -e "$target" ] || { [ -n "$anchor" ] && ! anchors "$target" | grep -qx -- "$anchor"; }; then
            echo "$page: $file#$anchor"
        fi
    done
done >broken
[ ! -s broken ] || { cat broken && fail "the manual has broken links"; }
