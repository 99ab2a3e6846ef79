#!/bin/bash
# The node takes jobs only once it is a member again, unless some wait for it: Slurm would end those at a drain.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/states.sh"

if is_powered_down "$SCMT_NODE_NAME"; then
    # For give-up-node, which hears that the node has lost its jobs at each boot.
    put_file "/run/scmt-slurm-woken/$SCMT_NODE_NAME" </dev/null
    [[ $(node_field "$SCMT_NODE_NAME" %t) == idle* ]] || exit 0
fi
close_node "$SCMT_NODE_NAME" 'it starts'
