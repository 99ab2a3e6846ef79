# shellcheck shell=bash

# NFS knows a client by the name that it had when it mounted, and waits three minutes on a connection from an address that has gone.
# So /cluster is unmounted before either changes, and a later step mounts it again. Fails if something still uses NFS.
leave_nfs() {
    if [[ -e /etc/systemd/system/cluster.automount ]]; then
        timeout 30 systemctl stop cluster.automount cluster.mount || true
    fi
    for _ in {1..20}; do
        grep -qs '^v4 ' /proc/fs/nfsfs/servers || return 0
        sleep 0.5
    done
    return 1
}

remove_nfs_mount() {
    [[ -e /etc/systemd/system/cluster.automount ]] || return 0
    # Lazily, since someone's shell may still be in it.
    ! is_running cluster.mount || umount --lazy --no-canonicalize /cluster
    remove_unit cluster.automount cluster.mount
}
