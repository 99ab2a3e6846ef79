# shellcheck shell=bash

# A second copy on the master's disk would be lost with the first.
require_own_disk() {
    local folder=$SHARED_DATA
    [[ -e $folder ]] || folder=${folder%/*}
    [[ $(stat --file-system --format %T "$folder") != @(nfs|tmpfs) ]] ||
        fail "$SCMT_NODE_NAME has no disk of its own. Mount one at $SHARED_DATA, or leave the node out with --on."
}

# Any node can mount /cluster, but the master takes only chunk servers of its own release.
require_masters_release() {
    local own masters
    masters=$(ask_master release) || fail "$SCMT_NODE_NAME cannot reach the replicated /cluster. See: scmt doctor"
    own=$(moosefs_release)
    [[ $own == "$masters" ]] ||
        fail "$SCMT_NODE_NAME has MooseFS $own, and the master has MooseFS $masters. Choose nodes with the master's system, by --on."
}
