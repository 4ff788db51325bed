#!/bin/sh
# fetch-papi, with real apt and a mirror in a folder: checksum, fallback and advice.
set -eu
. "$SRCDIR/ctests/support/case.sh"
need apt-get

# publish SUITE VERSION: puts a tiny PAPI in the mirror.
publish() {
    index=mirror/dists/$1/main/source
    tarball=papi_$2.orig.tar.gz
    mkdir -p "$index" "papi-$2/src"
    echo "AC_INIT(PAPI, $2.0, $1)" >"papi-$2/src/configure.in"
    tar -czf "mirror/$tarball" "papi-$2"
    checksum=$(sha256sum "mirror/$tarball" | cut -d ' ' -f 1)
    printf 'Package: papi\nBinary: papi\nVersion: %s-1\nDirectory: .\nChecksums-Sha256:\n %s %s %s\n' \
        "$2" "$checksum" "$(wc -c <"mirror/$tarball")" "$tarball" >"$index/Sources"
}

mkdir -p scripts etc/sources.list.d etc/apt.conf.d etc/preferences.d
cp "$SRCDIR/scripts/fetch-papi" "$SRCDIR/scripts/papi-version" scripts
echo "deb [trusted=yes] copy:$PWD/mirror stable main" >etc/sources.list
printf 'Dir::Etc "%s/etc";\nAPT::Sandbox::User "%s";\n' "$PWD" "$(id -un)" >apt.conf
export APT_CONFIG="$PWD/apt.conf"
downloads=$(pwd -P)/downloads

publish stable 7.0.0
publish next 7.2.0
echo "7.2 next papi_7.2.0.orig.tar.gz $checksum" >scripts/papi-releases.txt
expect "the preferred release" "$(scripts/fetch-papi)" "$downloads/papi_7.2.0.orig.tar.gz"

echo damage >>downloads/papi_7.2.0.orig.tar.gz
scripts/fetch-papi
cmp downloads/papi_7.2.0.orig.tar.gz mirror/papi_7.2.0.orig.tar.gz

mv mirror unreachable
expect "once fetched" "$(scripts/fetch-papi)" "$downloads/papi_7.2.0.orig.tar.gz"
mv unreachable mirror

rm -r downloads
echo "other contents" >papi-7.2.0/added
publish next 7.2.0
expect_refusal 'lacks the SHA-256' scripts/fetch-papi 7.2
expect "the fallback" "$(scripts/fetch-papi)" "$downloads/papi_7.0.0.orig.tar.gz"
expect "files kept" "$(ls downloads)" papi_7.0.0.orig.tar.gz

rm -r downloads mirror
publish stable 6.0.0
expect_refusal 'is PAPI 6.0.0' scripts/fetch-papi
expect_match refusal.txt 'with-papi-source=TARBALL'
expect_refusal usage scripts/fetch-papi 5.7
