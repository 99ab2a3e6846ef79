#!/bin/bash
# Empty jobs on 8 nodes of 2 slots: a sweep, GNU parallel over SSH, and an array on Slurm as it comes.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

ARRAY=100

# sweep_seconds JOBS
sweep_seconds() {
    master tee /root/empty.pln <<<"parameter n integer range from 1 to $1"$'\ntask main\nexec true\nendtask' >/dev/null
    seconds_of master scmt sweep run /root/empty.pln
    sleep 3
}

slurm_cluster
master_install parallel

small=$(sweep_seconds 500)
large=$(sweep_seconds 5000)
kept='-o ControlMaster=auto -o ControlPersist=10 -o ControlPath=/run/bench-%h'
parallel=$(seconds_of master bash -c "seq 500 | parallel --jobs 2 --ssh 'ssh -l scmt $PEER_SSH $kept' --sshlogin $NODES true")

untune_slurm
array=$(array_seconds $ARRAY)

heading 'sweep: empty jobs on 8 boards of 2 slots'
figure 'scmt sweep run, 500' "$small" s
figure 'scmt sweep run, 5,000' "$large" s
figure 'GNU parallel, 500' "$parallel" s
figure "Slurm array, $ARRAY" "$array" s
figure 'scmt / parallel' "$(calculate "$small / $parallel")" times
figure 'array / scmt, for each job' "$(calculate "$array / $ARRAY / ($small / 500)")" times
target 'no slower than GNU parallel' "$small <= $parallel"
target "at most a fifteenth of an array's cost for each job" "$small / 500 <= $array / $ARRAY / 15"
target 'no more for each job at 5,000' "$large / 5000 <= $small / 500"
