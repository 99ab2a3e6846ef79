#!/bin/bash
# While this node is away, each file must have a copy on another host. Whoever switches nodes off knows that files go too.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/node.sh"

[[ ${SCMT_UPKEEP-} == @(reboot|upgrade|reimage|renumber|remove-device) ]] && is_running "$CHUNKSERVER" || exit 0
if ! single=$(ask_master single); then
    echo 'the master to count the copies of /cluster'
elif ((single > 0)); then
    echo 'a second copy of every file in /cluster'
elif [[ $(ask_master turn) != yours ]]; then
    echo 'another node that keeps copies of /cluster'
fi
