#!/bin/bash
# A command that does nothing, on every node.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

# pdsh_milliseconds RUNS SSH-OPTIONS
pdsh_milliseconds() {
    mean_milliseconds "$1" "env PDSH_SSH_ARGS_APPEND='$PEER_SSH $2' pdsh -R ssh -S -f 32 -l scmt -w $NODES true"
}

shared_cluster
scmt=$(mean_milliseconds 30 'scmt exec -- true')
kept=$(pdsh_milliseconds 30 '-o ControlMaster=auto -o ControlPersist=5 -o ControlPath=/run/bench-%%h')
plain=$(pdsh_milliseconds 3 '')

heading "exec: true on $LAB_BOARDS boards"
figure 'scmt exec' "$scmt" ms
figure 'pdsh with ControlPersist' "$kept" ms
figure 'plain pdsh' "$plain" ms
figure 'scmt / ControlPersist' "$(calculate "$scmt / $kept")" times
figure 'plain pdsh / scmt' "$(calculate "$plain / $scmt")" times
target 'no slower than pdsh with ControlPersist' "$scmt <= $kept"
target 'at least 10 times faster than plain pdsh' "$plain >= 10 * $scmt"
