#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/node.sh"
source "$SCMT_DIR/helpers/requirements.sh"

id=$(<"$SCMT_STATE_DIR/export/id")
retired=$(<"$SCMT_STATE_DIR/export/retired")
# The master has moved that file system's files back, and checked them.
[[ $(chunks_home) != "$SHARED_DATA/$retired" ]] || delete_copies
[[ $id ]] || exit 0

require_own_disk
if ! is_running scmt-storage-firewall.service; then
    require_masters_release
    prepare_firewall storage "$CHUNKSERVER"
fi
admit_to_servers "$(<"$SCMT_STATE_DIR/export/hosts")" "$SCMT_MASTER_IP"
run_chunkserver "$id" '*'
