# shellcheck shell=bash

# A second copy on the master's disk would be lost with the first.
require_own_disk() {
    local folder=$SHARED_DATA
    [[ -e $folder ]] || folder=${folder%/*}
    [[ $(stat --file-system --format %T "$folder") != @(nfs|tmpfs) ]] ||
        fail "$SCMT_NODE_NAME has no disk of its own. Mount one at $SHARED_DATA, or leave the node out with --on."
}
