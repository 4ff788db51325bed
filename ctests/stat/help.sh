#!/bin/sh
# iosync list, the help, the manual pages and the completion agree with each other.
# shellcheck disable=SC2016 # the inner shell expands these
set -eu
. "$SRCDIR/ctests/stat/common.sh"
need bash

names() {
    iosync list "$@" | awk '/^  [A-Z]/ { print $1 }' | xargs
}
expect "a part of a name" "$(names fsync_)" "FSYNC_CALLS FSYNC_NS"
expect "a glob" "$(names 'iosync:::sleep*s')" "SLEEP_CALLS SLEEP_NS"
expect_status 1 iosync list nothing-like-it
expect_status 125 sh -c 'iosync list >/dev/full'
measure -e "$(names | tr ' ' ,)" true
expect_report "all that are listed can be counted" '.totals | length' "$(names | wc -w)"
iosync --version >version.txt
expect_match version.txt "^iosync $(pkg-config --modversion iosync)$"

for command in list stat; do
    for option in $(iosync $command --help | grep -oE -e ' --[a-z-]+' | grep -vE 'help|usage|version'); do
        tr -d '\134' <"$SRCDIR/man/iosync-$command.1" | grep -q -e "$option" || fail "no manual for $option"
    done
done

# completions WORD...: what Tab offers for the last, with the words split as bash splits them.
completions() {
    bash -c '. "$0"; COMP_WORDS=(iosync "$@") COMP_CWORD=$#; _iosync 2>/dev/null; echo "${COMPREPLY[*]}"' \
        "$SRCDIR/completion/iosync" "$@"
}
expect commands "$(completions '')" "list stat record report diff whatif"
expect options "$(completions stat --per)" "--per-process --per-thread"
expect "another command's" "$(completions diff --fo)" "--format"
expect events "$(completions stat -e READ_BYTES,fsync_)" "READ_BYTES,FSYNC_CALLS READ_BYTES,FSYNC_NS"
expect "events after =" "$(completions record --event = SLEEP_N)" SLEEP_NS
expect qualifiers "$(completions stat -e READ_BYTES : so)" socket
expect signals "$(completions stat --pause-signal USR)" "USR1 USR2"
expect formats "$(completions report --format ht)" html
expect "the program" "$(completions stat -I 10 -- scribbler)" scribbler
expect "not its options" "$(completions stat --json ls --per)" ""
