#!/bin/bash
# A board's use of the replicated /cluster, beside the same work on NFS. Emulated machines, as containers have no NFS.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

MEGABYTES=64 FILES=200

vm() {
    "$LAB_SOURCE/arm/vm" "$@"
}

scmt() {
    vm enter master scmt "$@"
}

# board_seconds SCRIPT: as a user, timed on the board, with no file in either host's cache.
board_seconds() {
    local host
    for host in master board; do vm enter $host sh -c 'sync; echo 3 >/proc/sys/vm/drop_caches'; done
    vm enter board su odroid -c "cd /cluster/bench && TIMEFORMAT=%R && time { $1; } >/dev/null" 2>&1
}

# Prints the seconds for each of the four kinds of work.
measure() {
    vm enter master sh -c 'rm -rf /cluster/bench && install -d -o odroid /cluster/bench'
    board_seconds "dd if=/var/tmp/large of=large bs=1M conv=fsync status=none"
    board_seconds "cat large"
    board_seconds "cp -r /var/tmp/small . && sync small/*"
    board_seconds "cat small/*"
    vm enter board su odroid -c 'cd /cluster/bench && cmp large /var/tmp/large && diff -r small /var/tmp/small'
}

lab down
trap 'vm down' EXIT
LAB_ARCHITECTURE=amd64 vm up master board
quietly vm enter master sh -c 'growpart /dev/vda 1 && resize2fs /dev/vda1'
vm install
quietly scmt init --interface eth0
quietly scmt wait --nodes 1 --timeout 1800
vm enter board sh -ec "head -c ${MEGABYTES}M /dev/urandom >/var/tmp/large && mkdir /var/tmp/small &&
    head -c $((FILES * 4))K /var/tmp/large | split -b 4K - /var/tmp/small/"
times=$(measure)
mapfile -t nfs <<<"$times"

vm enter master sh -c "rm -r /cluster/bench && echo 'shared: {mode: replicated}' >/etc/scmt/conf.d/shared.yaml && systemctl reload scmtd"
quietly scmt wait --nodes 1 --timeout 1800
quietly scmt install-plugin shared-storage
times=$(measure)
mapfile -t replicated <<<"$times"
[[ $(vm enter master mfscheckfile /cluster/bench/large) == *'2 copies'* ]] ||
    die "the large file does not have two copies"

heading "storage: one board, with one copy on it and one on the master"
work=("write $MEGABYTES MiB" "read $MEGABYTES MiB" "write $FILES x 4 KiB" "read $FILES x 4 KiB")
for index in "${!work[@]}"; do
    figure "${work[index]}, NFS" "${nfs[index]}" s
    figure "${work[index]}, replicated" "${replicated[index]}" s
    figure 'replicated / NFS' "$(calculate "${replicated[index]} / ${nfs[index]}")" times
done
