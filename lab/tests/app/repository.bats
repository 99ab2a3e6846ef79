#!/usr/bin/env bats
# SCMT from its own apt repository, on a master that has never had it.
# bats file_tags=slow
load ../helpers

# publish PACKAGE: as the manual says.
publish() {
    XDG_DATA_HOME=$BATS_TEST_TMPDIR "$LAB/../packaging/make-repository" "$1" "$dist" http://mirror.lab/files/dist
    lab serve "$dist"
}

apt_get() {
    on master env DEBIAN_FRONTEND=noninteractive apt-get --yes --no-install-recommends "$@"
}

# installs_and_upgrades KIND
installs_and_upgrades() {
    local dist=$BATS_TEST_TMPDIR/dist next=$BATS_TEST_TMPDIR/next package
    package=$("$LAB/lib/call" newest_package)
    LAB_MASTER=$1 lab up
    publish "$package"
    on master curl --fail --output /etc/apt/sources.list.d/scmt.sources http://mirror.lab/files/dist/scmt.sources
    apt_get update --error-on=any
    apt_get install scmt
    [[ $(scmt --version) == *"$(dpkg-deb --field "$package" Version)"* ]]

    dpkg-deb --raw-extract "$package" "$next"
    sed -i '/^Version:/s/$/+1/' "$next/DEBIAN/control"
    dpkg-deb -Znone --build "$next" "$next.deb"
    publish "$next.deb"
    [[ ! -e $dist/${package##*/} ]]
    grep -x "Filename: older/${package##*/}" "$dist/Packages"
    apt_get update --error-on=any
    apt_get install --only-upgrade scmt
    [[ $(on master dpkg-query --show scmt) == *+1 ]]

    rm -r "$BATS_TEST_TMPDIR/scmt-signing"
    publish "$package"
    run -100 apt_get update --error-on=any
    [[ $output == *@(NO_PUBKEY|'Missing key')* ]]
}

@test "Debian 12 installs and upgrades from it, and refuses another key" {
    installs_and_upgrades master
}

@test "Debian 13 does the same" {
    installs_and_upgrades master-13
}
