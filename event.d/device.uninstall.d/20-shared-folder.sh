#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/nfs.sh"
source "$SCMT_DIR/helpers/moosefs.sh"

[[ ! -e $SCMT_STATE_DIR/allowed-nfs-homes ]] || setsebool -P use_nfs_home_dirs off
remove_nfs_mount
remove_moosefs_client
