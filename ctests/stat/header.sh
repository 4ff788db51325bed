#!/bin/sh
# iosync.h compiles in every dialect, needs no link flag, and does nothing without iosync.
set -eu
. "$SRCDIR/ctests/stat/common.sh"

points='[.points[] | .name, .visits, .mean_latency_ns >= 9e6]'

build() {
    "$@" -Wall -Wextra -pedantic -Werror -I"$STAGE/include" -o annotated "$SRCDIR/ctests/stat/annotated.c"
    ./annotated
}

check() {
    build "$@"
    measure ./annotated
    expect_report "$*" "$points + [.marks[1].label, .totals.PROGRESS_VISITS]" \
        '["request",5,true,"step",10,false,"rounds",15]'
}

check "$CC" -std=c89
check "$CC" -std=c11 -O2 -no-pie -fno-pie
check "$CC" -O2 -fno-plt -flto
[ "${CXX:-no}" = no ] || check "$CXX" -x c++ -std=c++98
[ "${CXX:-no}" = no ] || check "$CXX" -x c++ -std=c++17 -O2
[ "${CLANG:-no}" = no ] || check "$CLANG" -std=c89 -O2
build "$CC" -static
