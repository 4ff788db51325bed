#!/bin/sh
# The HTML report draws, sorts, filters and zooms in Chromium, at any size and with any names.
# timeout: 240
. "$SRCDIR/ctests/report/fixture.sh"
browser=${CHROMIUM:-$(command -v chromium || command -v chromium-browser)} ||
    skip "Chromium is not installed"
# Chromium will not start as root with its sandbox.
[ "$(id -u)" -ne 0 ] || no_sandbox=--no-sandbox

# check_page CHECKS ARGUMENT...: runs one function of page_checks.js in the report's page.
check_page() {
    checks=$1
    shift
    iosync report -o page.html "$@" || fail "writing the page"
    { echo '<script>' && cat "$here/page_checks.js" && echo "run($checks);</script>"; } >>page.html
    HOME=$PWD "$browser" --headless --disable-gpu --disable-quic --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync \
        --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$PWD/profile-$checks" \
        ${no_sandbox:+"$no_sandbox"} --window-size=1200,900 --dump-dom "file://$PWD/page.html" \
        >dom 2>browser.log || { cat browser.log && fail "Chromium"; }
    expect "$checks" "$(sed -n 's/.*<output>\(.*\)<\/output>.*/\1/p' dom)" passed
}

example run ".read '$here/experiments.sql'" \
    "INSERT INTO totals VALUES ('WRITE_NS:file', 2500000), ('WRITE_BYTES:file', 2048)"
check_page checkExample run
example awkward ".read '$here/experiments.sql'" ".read '$here/names.sql'"
check_page checkNames awkward awkward
large huge 100000 1000000 20000 200000
check_page checkLarge huge --metric WRITE_BYTES
[ "$(wc -c <page.html)" -lt 20000000 ] || fail "the page is over 20 MB"
blank quiet
check_page checkQuiet quiet
