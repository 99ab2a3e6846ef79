#!/bin/bash
# 20 MB that do not compress, to every node.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

# check PATH
check() {
    quietly on_nodes "echo '$sum $1' | sha256sum --check && rm $1" || die "$1 did not arrive whole"
}

shared_cluster
master_install clustershell
master dd if=/dev/urandom of=/root/payload bs=1000000 count=20 iflag=fullblock status=none
sum=$(master sha256sum /root/payload | cut -d ' ' -f 1)

# Each run makes a new file. Over an old one, scp writes in place, and so does less than an atomic copy must.
afresh=( --prepare "scmt exec 'rm -f /var/tmp/by-*'")
scmt=$(mean_milliseconds 3 'scmt copy /root/payload /var/tmp/by-scmt' "${afresh[@]}")
check /var/tmp/by-scmt
clush=$(mean_milliseconds 3 "clush -S -l scmt -o '$PEER_SSH' -w $NODES -c /root/payload --dest /var/tmp/by-clush" "${afresh[@]}")
check /var/tmp/by-clush

heading "copy: 20 MB to $LAB_BOARDS boards"
figure 'scmt copy' "$scmt" ms
figure 'clush -c' "$clush" ms
figure 'scmt / clush' "$(calculate "$scmt / $clush")" times
target 'at least 1.2 times faster than clush -c' "$clush >= 1.2 * $scmt"
