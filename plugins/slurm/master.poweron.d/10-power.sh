#!/bin/bash
# The jobs that wait for this node start on it. It takes more only once it is a member again.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/states.sh"

if is_powered_down "$SCMT_NODE_NAME"; then
    # For give-up-node, which hears that the node has lost its jobs at each boot.
    put_file "/run/scmt-slurm-woken/$SCMT_NODE_NAME" </dev/null
    close_node "$SCMT_NODE_NAME" 'it starts'
fi
