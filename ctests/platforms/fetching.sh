# shellcheck shell=sh
# Fetches other C libraries and compilers into $downloads, once. A failure ends the script with 77.

cannot_run() {
    echo "Not run: $*" >&2
    exit 77
}

# conda_prefix NAME PACKAGE...: prints the folder that holds the packages.
conda_prefix() {
    prefix=${downloads:?}/conda-$1
    shift
    if [ ! -d "$prefix/x86_64-conda-linux-gnu" ]; then
        micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$@" >&2 ||
            cannot_run "micromamba cannot supply $*"
    fi
    realpath "$prefix"
}

# conda_sysroot VERSION: prints the root of that glibc's headers and libraries.
conda_sysroot() {
    prefix=$(conda_prefix "glibc-$1" "sysroot_linux-64=$1") || exit
    echo "$prefix/x86_64-conda-linux-gnu/sysroot"
}

# debian_root SUITE: prints the folder in which that suite's libc6 and libc6-dev are unpacked.
debian_root() (
    suite=$1 root=$downloads/glibc-$1
    if [ ! -d "$root" ]; then
        work=$(mktemp -d)
        trap 'rm -rf "$work"' EXIT
        chmod 755 "$work" # apt downloads as an unprivileged user
        mkdir -p "$work/lists/partial" "$downloads"
        cd "$work" || exit
        # An older machine lacks a newer suite's key. These files only ever run the tests.
        # shellcheck disable=SC2016 # apt expands it
        apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' |
            sed "s|.*|deb [trusted=yes] & $suite main|;q" >sources.list
        set -- -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
            -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o Acquire::Languages=none
        { apt-get "$@" update && apt-get "$@" download "libc6/$suite" "libc6-dev/$suite"; } >log 2>&1 ||
            cannot_run "apt cannot supply the glibc of $suite: $(tail -n 1 log)"
        for package in ./*.deb; do dpkg-deb --extract "$package" root || exit; done
        mv root "$root"
    fi
    echo "$root"
)
