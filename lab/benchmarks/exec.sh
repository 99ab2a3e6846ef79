#!/bin/bash
# A command that does nothing, on every node, and one that prints much, on one.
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

quietly master scmt exec -w node-1 -- 'head -c 150000000 /dev/urandom | base64 >/var/tmp/text'
address=$(master scmt nodes --json node-1 | master jq -r '.[0].ip')
much=$(mean_milliseconds 5 'scmt exec -N -w node-1 -- cat /var/tmp/text' --output=pipe)
much_by_ssh=$(mean_milliseconds 5 "ssh $PEER_SSH scmt@$address cat /var/tmp/text" --output=pipe)
quietly master scmt exec -w node-1 -- rm /var/tmp/text

heading "exec: true on $LAB_BOARDS boards"
figure 'scmt exec' "$scmt" ms
figure 'pdsh with ControlPersist' "$kept" ms
figure 'plain pdsh' "$plain" ms
figure 'scmt / ControlPersist' "$(calculate "$scmt / $kept")" times
figure 'plain pdsh / scmt' "$(calculate "$plain / $scmt")" times
figure '200 MB of output, scmt exec' "$much" ms
figure '200 MB of output, ssh' "$much_by_ssh" ms
target 'twice as fast as pdsh with ControlPersist' "$kept >= 2 * $scmt"
target 'large output no slower than by ssh' "$much <= $much_by_ssh"
target 'at least 10 times faster than plain pdsh' "$plain >= 10 * $scmt"
