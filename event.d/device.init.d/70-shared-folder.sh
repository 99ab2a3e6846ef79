#!/bin/bash
# Mounts /cluster in such a way that a board boots and takes a login with the master off.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/nfs.sh"
source "$SCMT_DIR/helpers/moosefs.sh"

# The export says where the files are. The setting is ahead of it until the master has moved them.
if [[ -e $SCMT_STATE_DIR/export/moosefs-id ]]; then
    remove_nfs_mount
    if [[ $(package_manager) != apt ]]; then
        echo "Only systems with apt offer MooseFS. This one works without /cluster."
        exit 0
    fi
    install_moosefs_client
    # Programs wait for about an hour while no master serves.
    mount_moosefs "$(<"$SCMT_STATE_DIR/export/moosefs-id")" mfsioretries=400
    await_moosefs || fail "The replicated /cluster does not answer. On the board, see: journalctl -u $SHARED_MOUNT"
    exit 0
fi

remove_moosefs_client
[[ $SCMT_SHARED_MODE != external ]] || remove_nfs_mount
[[ $SCMT_SHARED_MODE == nfs ]] || exit 0

if [[ $(package_manager) == apt ]]; then
    install_packages nfs-common
elif ! has_command mount.nfs4; then
    if [[ ! $(package_manager) ]]; then
        echo "It has no NFS client, and SCMT cannot install one. It works without /cluster."
        exit 0
    fi
    install_packages nfs-utils
fi

# Or SELinux keeps sshd from reading the users' keys in /cluster/home.
if selinuxenabled 2>/dev/null && [[ $(getsebool use_nfs_home_dirs 2>/dev/null) == *off ]]; then
    touch "$SCMT_STATE_DIR/allowed-nfs-homes"
    setsebool -P use_nfs_home_dirs on
fi

put_unit templates/cluster.mount templates/cluster.automount
systemctl --quiet enable cluster.automount
is_running cluster.automount || is_running cluster.mount || systemctl start cluster.automount
timeout 60 ls /cluster/home >/dev/null ||
    fail "Could not mount $SCMT_MASTER_IP:/cluster. On the board, see: journalctl -u cluster.mount"
