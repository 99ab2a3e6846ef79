#!/bin/bash
# Mounts /cluster on first use, so that a board boots and takes a login with the master off.
source "$SCMT_LIB"

if [[ $SCMT_SHARED_MODE == external ]]; then
    [[ ! -e /etc/systemd/system/cluster.automount ]] || remove_unit cluster.automount cluster.mount
    exit 0
fi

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
