#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/states.sh"

case $SCMT_REASON in
    drained | failed) close_node "$SCMT_NODE_NAME" "$SCMT_REASON" ;;
    *) give_up_node "$SCMT_NODE_NAME" "$SCMT_REASON" ;;
esac
