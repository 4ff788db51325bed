#!/bin/sh
# A planted hot lock and tiny writes come out on top, with their lines, however they are built.
# timeout: 120
. "$SRCDIR/ctests/record/common.sh"

# build COMPILER SOURCE FLAG...
build() {
    compiler=$1 source=$2
    shift 2
    echo "== $compiler $source $*"
    $compiler -D_GNU_SOURCE -pthread "$@" "$programs/$source" -o planted || fail "building $source"
    record -- ./planted
}

check_c() {
    build "$@"
    expect_planted planted.c hot_lock
    expect_rows 'frames' "SELECT function, line, inlined FROM stack_frames JOIN frames ON id = frame
        WHERE stack = (SELECT stack FROM call_paths WHERE calls = 5000) AND depth < 3" \
        "log_line $(line_of planted.c tiny) 1,log_all $(line_of planted.c inliner) 0,main $(line_of planted.c caller) 0"
}

check_c "$CC" planted.c -O0 -gdwarf-5
check_c "$CC" planted.c -O2 -gdwarf-4 -no-pie -fno-pie
check_c "$CC" planted.c -O2 -gdwarf-5
expect_sums
rm planted
iosync report >report.txt || fail 'the report without the program'
expect_match report.txt "planted.c:$(line_of planted.c tiny)"
expect_match report.txt 'hot_lock'

if command -v "$CLANG" >/dev/null; then
    check_c "$CLANG" planted.c -O0 -gdwarf-4
    check_c "$CLANG" planted.c -O2 -gdwarf-5
fi

for level in -O0 -O2; do
    command -v "${CXX%% *}" >/dev/null || break
    build "$CXX" planted.cpp $level -g
    expect_planted planted.cpp store::table_lock
    expect_rows 'demangled' 'SELECT function FROM call_paths JOIN sites USING (stack) WHERE calls = 5000' \
        'void store::log_all<int>(int const&)'
done

if command -v "${FC%% *}" >/dev/null; then
    $FC -O0 -g "$programs/planted.f90" -o planted || fail 'building planted.f90'
    record -- ./planted
    expect_rows 'Fortran' "SELECT function, line, bytes FROM call_paths JOIN sites USING (stack)
        WHERE operation = 'write' AND calls = 5000" "log_all $(line_of planted.f90 tiny) 15000"
fi
