#!/bin/bash
# A node that leaves first passes its copies on, until the others have two of each, or as many as they can.
# shellcheck disable=SC2086 # It is a list.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/node.sh"

home=$(chunks_home)
if [[ $home && $home != "$SHARED_DATA/$(<"$SCMT_STATE_DIR/export/retired")" ]]; then
    # The star marks the disk for removal.
    put_file "$SHARED_SETTINGS/disks.cfg" <<<"*$home/chunks"
    systemctl reload-or-restart "$CHUNKSERVER"
    # The master learns of the disk's mark a moment before it learns of each copy's.
    safe_answers=0
    while ((safe_answers < 3)); do
        if [[ $(ask_master leaving) == 0 ]]; then safe_answers=$((safe_answers + 1)); else safe_answers=0; fi
        ((SECONDS < 1500)) ||
            fail "$SCMT_NODE_NAME has not passed on all its copies of /cluster yet, so it keeps them and tries again." \
                "See whether the other hosts are there and have room: scmt doctor master"
        sleep 2
    done
fi
delete_copies
release_packages $SCMT_PACKAGES
