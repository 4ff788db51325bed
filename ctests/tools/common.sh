# shellcheck shell=sh
# What the scripts in this folder share.
. "$SRCDIR/ctests/support/case.sh"

has_task_clock() {
    papi_command_line perf::TASK-CLOCK 2>&1 | grep -q '^Successfully added'
}

need_static_libc() {
    [ -f "$($CC -print-file-name=libc.a)" ] || skip "there is no libc.a"
}

# link_static COMPILER ARGUMENT...: the arguments include -static or -static-pie. glibc cannot start
# the latter with a run path.
link_static() {
    # shellcheck disable=SC2046 # the flags are separate words
    "$@" $(pkg-config --static --cflags --libs iosync-papi | sed 's/-Wl,-rpath,[^ ]*//g') \
        2>link.log || { cat link.log && fail "linking with $*"; }
}

# object_of TEST: the object that `make check` compiled for a test program.
object_of() {
    find "$BUILDDIR/${1%/*}" -maxdepth 1 \( -name "${1##*/}.o" -o -name "*-${1##*/}.o" \)
}
