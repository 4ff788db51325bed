#!/bin/sh
# Every value test passes when linked statically, so no call is missed there or counted twice.
# timeout: 600
set -eu
. "$SRCDIR/ctests/tools/common.sh"
need_static_libc

# The _nocancel functions are private to libc, and a program calls the plain ones.
nm --defined-only --extern-only "$($CC -print-file-name=libc.a)" 2>/dev/null |
    awk -F '[(, ]' '
        NR == FNR { defined[$3] = 1; next }
        /^(SYSTEM_|FORMAT_|LOCK_|CUSTOM_)?CALL\(/ && $2 in defined {
            symbol = $2
            if (sub(/_nocancel$/, "", symbol)) sub(/^__/, "", symbol)
            printf "extern void call%d(void) __asm__(\"%s\");\n", FNR, symbol
            rows = rows sprintf("{ \"%s\", call%d },\n", $2, FNR)
        }
        END { print "const struct { char *name; void *address; } linked_names[] = {" rows "{ 0 } };" }
    ' - "$SRCDIR/src/wrap/calls.def" >linked_names.c
$CC -c -fPIE linked_names.c "$SRCDIR/ctests/tools/static_lookup.c"

harness="$BUILDDIR/ctests/events/.libs"
failures=
for source in $(cd "$SRCDIR" && grep -l 'run_checks(void)' ctests/events/*.c); do
    link_static "$CC" -static -o values "$(object_of "${source%.c}")" linked_names.o \
        static_lookup.o -Wl,--wrap=dlsym,--wrap=dlvsym "$harness/libcheck.a" "$harness/libmodel.a"
    ./values && status=0 || status=$?
    echo "$source: exit status $status"
    [ "$status" -eq 0 ] || [ "$status" -eq 77 ] || failures="$failures $source"
done
[ -x values ] || fail "no value test was found"
expect "failures" "$failures" ""
