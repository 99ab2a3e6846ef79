#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/states.sh"

if [[ $SCMT_REASON == drained || $SCMT_REASON == failed || $SCMT_WAITS_FOR_JOBS == true ]]; then
    close_node "$SCMT_NODE_NAME" "$SCMT_REASON"
else
    give_up_node "$SCMT_NODE_NAME" "$SCMT_REASON"
fi
