#!/bin/sh
# check-includes accepts includes that follow the layers, and names each one that does not.
set -eu
. "$SRCDIR/ctests/support/case.sh"

# check FILE HEADER: checks a tree whose only include is that one.
check() {
    rm -rf tree
    mkdir -p tree/include tree/src tree/components "tree/$(dirname "$1")"
    echo "#include $2" >"tree/$1"
    "$SRCDIR/scripts/check-includes" tree
}

check src/bind/a.c '"wrap/b.h"'
check src/wrap/a.c '"format/b.h"'
check src/cli/a.c '"format/b.h"'
check src/core/a.c '<sys/types.h>'
check components/iosync/a.c '"papi_internal.h"'

expect_refusal 'a.c:1: core may not include wrap' check src/core/a.c '"wrap/b.h"'
expect_refusal 'wrap may not include bind' check src/wrap/a.h '"../bind/b.h"'
expect_refusal 'format may not include core' check src/format/a.h '"core/b.h"'
expect_refusal 'cli may not include core' check src/cli/a.c '"src/core/b.h"'
expect_refusal 'only components/ may include PAPI' check src/core/a.c '<papi.h>'
expect_refusal 'components may not include core' check components/iosync/a.c '"core/b.h"'
expect_refusal 'copied into PAPI alone' check components/iosync/a.c '"../../include/iosync.h"'
expect_refusal 'src/new is not a layer' check src/new/a.c '<stdio.h>'
