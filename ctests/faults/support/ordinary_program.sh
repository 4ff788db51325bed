# shellcheck shell=sh
# Builds and runs ordinary_program.c and its plugins in the current directory.
. "$SRCDIR/ctests/support/case.sh"
support=$SRCDIR/ctests/faults/support

# compile COMPILER ARGUMENT...: the compiler may be several words, as in "ccache gcc".
compile() {
    words=$1
    shift
    $words -D_GNU_SOURCE -O1 -pthread -I"$SRCDIR/ctests" "$@" -ldl
}

# link_with_papi COMPILER SOURCE FLAG...: builds ./program.
link_with_papi() {
    # shellcheck disable=SC2046 # the flags are separate words
    compile "$@" -o program $(pkg-config --cflags --libs iosync-papi)
}

# build_plugins COMPILER FLAG...
build_plugins() {
    compile "$@" -shared -fPIC -o early.so "$support/plugin.c"
    cp early.so late.so
}

# build_program COMPILER FLAG...
build_program() {
    link_with_papi "$@" "$support/ordinary_program.c"
}

# run_program local|deep [SYMBOL], with the library in $preload, if any, preloaded.
run_program() {
    LD_PRELOAD=${preload:-} ./program "$PWD/early.so" "$PWD/late.so" "$@" || fail "the program"
}

# run_with_allocator LIBRARY SYMBOL
run_with_allocator() {
    preload=$1
    [ -z "$(LD_PRELOAD=$preload env true 2>&1)" ] || skip "$preload is not installed"
    build_plugins "$CC"
    build_program "$CC"
    run_program local "$2"
}

# run_with_each_link COMPILER
# shellcheck disable=SC2086 # the flags are separate words
run_with_each_link() {
    lazy=-Wl,-z,lazy,-z,norelro relro=-Wl,-z,now,-z,relro
    for flags in "$lazy" "-fno-plt $relro" "-nostartfiles $lazy" "-nostartfiles $relro"; do
        mkdir "plugins $flags"
        (cd "plugins $flags" && build_plugins "$1" $flags)
    done
    while read -r flags; do
        build_program "$1" $flags
        for plugins in plugins*; do
            echo "== program $flags; $plugins"
            cp "$plugins"/*.so .
            run_program local
            run_program deep
        done
    done <<END
-fPIE -pie $lazy
-fPIE -pie $relro -fno-plt
-fno-PIE -no-pie $lazy
-fno-PIE -no-pie $relro -fno-plt
-pg
-O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64
END
}

# run_with_sanitizer COMPILER FLAG...
run_with_sanitizer() {
    set -- "$@" -fsanitize=address
    echo 'int main(void) { return 0; }' >empty.c
    { compile "$@" -o empty empty.c && ./empty; } || skip "AddressSanitizer does not work with $1"
    export ASAN_OPTIONS=detect_leaks=0 # PAPI frees its memory only in PAPI_shutdown
    build_plugins "$@"
    build_program "$@"
    run_program local __asan_init
    link_with_papi "$@" "$support/overrun.c"
    expect_refusal heap-buffer-overflow ./program
}
