#!/bin/sh
# install-packages installs only what is missing, and uses sudo only when it is not root.
set -eu
. "$SRCDIR/ctests/support/case.sh"

# The script sees only these commands, so it cannot reach the machine's own apt or sudo.
mkdir bin
for tool in env grep sed sort tr xargs echo; do
    ln -s "$(PATH=/usr/bin:/bin which "$tool")" bin
done
mock() {
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}
install_packages() {
    : >calls.txt
    PATH=$PWD/bin "$SRCDIR/scripts/install-packages" "$@"
}
printf '# A comment.\npresent\nvirtual\n' >satisfied.txt
printf 'removed\nabsent # why\npresent\n' >wanted.txt

install_packages wanted.txt >output.txt
expect_match output.txt 'no apt.*: absent present removed$'

mock dpkg-query 'echo "installed present other (= 1), virtual"; echo "config-files removed"'
mock apt-get 'echo "apt-get $*" >>calls.txt'
mock id 'echo 0'
install_packages satisfied.txt
expect "calls when nothing is missing" "$(cat calls.txt)" ""

install_packages satisfied.txt wanted.txt >output.txt
expect_match output.txt '^Installing: absent removed$'
expect_match calls.txt '^apt-get .*install [-a-z]* absent removed$'

mock id 'echo 1000'
expect_refusal 'As root, run: apt-get install absent removed$' install_packages wanted.txt

mock sudo 'echo "sudo $*" >>calls.txt'
install_packages wanted.txt
expect_match calls.txt '^sudo .*apt-get .*install .*absent removed$'
