#!/bin/bash
source "$SCMT_LIB"

[[ ! -e $SCMT_STATE_DIR/allowed-nfs-homes ]] || setsebool -P use_nfs_home_dirs off
[[ -e /etc/systemd/system/cluster.automount ]] || exit 0
# Lazily, since someone's shell may still be in it.
! is_running cluster.mount || umount --lazy /cluster
remove_unit cluster.automount cluster.mount
