#!/bin/bash
source "$SCMT_LIB"

[[ -e /etc/systemd/system/cluster.automount ]] || exit 0
# Lazily, since someone's shell may still be in it.
! is_running cluster.mount || umount --lazy /cluster
remove_unit cluster.automount cluster.mount
