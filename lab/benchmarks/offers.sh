#!/bin/bash
# Empty tasks on 8 nodes of 2 slots: the example framework, and an array on Slurm as SCMT sets it up and as it comes.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

TASKS=200

slurm_cluster
master_install python3

master sh -c "yes true | head -n $TASKS >/cluster/empty"
# shellcheck disable=SC2016 # The master reads the token, so that it is on no command line.
framework=$(seconds_of master sh -c 'cd /cluster &&
    SCMT_TOKEN=$(cat /var/lib/scmt/tokens/admin) python3 /usr/share/scmt/examples/framework.py empty empty')
sleep 3
tuned=$(array_seconds $TASKS)
untune_slurm
stock=$(array_seconds $TASKS)

heading "offers: $TASKS empty tasks on 8 boards of 2 slots"
figure 'framework' "$(calculate "$TASKS / $framework")" 'tasks a second'
figure "array, SCMT's Slurm" "$(calculate "$TASKS / $tuned")" 'tasks a second'
figure 'array, Slurm as it comes' "$(calculate "$TASKS / $stock")" 'tasks a second'
target 'no slower than an array on Slurm as it comes' "$framework <= $stock"
target "no slower than an array on SCMT's Slurm" "$framework <= $tuned"
