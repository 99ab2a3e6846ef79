#!/bin/bash
# A node that is only unreachable may still run its jobs. The watchdog says when they are over.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/states.sh"

close_node "$SCMT_NODE_NAME" "$SCMT_REASON"
if [[ $SCMT_REASON == removed && $SCMT_WAITS_FOR_JOBS != true ]]; then
    give_up_node "$SCMT_NODE_NAME" "$SCMT_REASON"
fi
