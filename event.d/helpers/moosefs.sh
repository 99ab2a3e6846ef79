# shellcheck shell=bash disable=SC2034
# Mounts the replicated /cluster, on a node or a master.

SHARED_MOUNT=scmt-shared-mount.service
# mfsmount passes its tools' requests on, under any UID that they claim. The firewall keeps this address for root.
MOOSEFS_PROXY=127.46.94.21

has_moosefs_mount() {
    [[ -e /etc/systemd/system/$SHARED_MOUNT ]]
}

install_moosefs_client() {
    install_packages moosefs-client moosefs-common fuse3
    [[ -e /dev/fuse ]] || modprobe fuse || fail "The kernel of $HOSTNAME has no FUSE, which a replicated /cluster needs."
    prepare_firewall shared "$SHARED_MOUNT"
    put_firewall shared templates/moosefs-client.nft
}

# mount_moosefs ID OPTIONS: mounts anew only for another file system, as that fails the programs that use the old mount.
mount_moosefs() {
    local id=$1 options=$2
    grep -qs "^# File system $id\$" "/etc/systemd/system/$SHARED_MOUNT" || stop_service "$SHARED_MOUNT"
    # With -p, it would look into a mount that may not answer.
    mkdir /cluster 2>/dev/null || true
    put_unit templates/scmt-shared-mount.service
    systemctl --quiet enable "$SHARED_MOUNT"
    is_running "$SHARED_MOUNT" || restart_service "$SHARED_MOUNT"
}

# Until it has first reached the master, a mount gives errors.
await_moosefs() {
    timeout -s KILL 30 sh -c 'until ls /cluster/ >/dev/null 2>&1; do sleep 0.5; done'
}

remove_moosefs_client() {
    [[ -e /etc/systemd/system/scmt-shared-firewall.service ]] || return 0
    remove_unit "$SHARED_MOUNT"
    remove_firewall shared
}
