#!/bin/bash
# While this node is away, each file must have a copy on another host. Whoever switches nodes off knows that files go too.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/node.sh"

[[ ${SCMT_UPKEEP-} == @(reboot|upgrade|reimage|renumber|remove-device) ]] && is_running "$CHUNKSERVER" || exit 0
if ! copies=$(ask_master copies); then
    echo 'word from the master on the copies of /cluster'
    exit 0
fi
read -r servers single _ <<<"$copies"
if ((servers > 1 && single > 0)); then
    echo 'a second copy of every file in /cluster'
elif [[ $(ask_master turn) != yours ]]; then
    echo 'another node that keeps copies of /cluster'
fi
