#!/bin/bash
# A node with no power runs no job, so its jobs can start elsewhere at once. Slurm goes on giving jobs to one that is asleep.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/states.sh"

if [[ $SCMT_REASON != asleep ]]; then
    close_node "$SCMT_NODE_NAME" off
    give_up_node "$SCMT_NODE_NAME" off
    exit 0
fi

is_powered_down "$SCMT_NODE_NAME" || scontrol update NodeName="$SCMT_NODE_NAME" State=POWER_DOWN
for _ in {1..60}; do
    if is_powered_down "$SCMT_NODE_NAME"; then
        open_node "$SCMT_NODE_NAME"
        exit 0
    fi
    sleep 0.25
done
fail "Slurm does not power $SCMT_NODE_NAME down. If you have your own slurm.conf, make it again from the template."
