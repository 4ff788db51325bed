# shellcheck shell=sh
# Lists what libc exports, and what the value tests cover.

# Prints "wrapped|bare ADDRESS NAME VERSION" for each function that libc exports.
libc_functions() {
    program=$BUILDDIR/ctests/events/wrapped_symbols
    objdump -T "$(ldd "$program" | awk '$1 ~ /^libc\.so/ { print $3 }')" |
        awk '$4 == ".text" { gsub(/[()]/, "", $6); print $1, $7, $6 }' | "$program"
}

# Prints "expected EVENT", "unexpected EVENT" and "called FUNCTION" for each value test.
value_test_subjects() {
    grep -l '^void run_checks' "$SRCDIR"/ctests/events/*.c | while read -r source; do
        "$BUILDDIR/ctests/events/$(basename "$source" .c)" --list
    done
}
