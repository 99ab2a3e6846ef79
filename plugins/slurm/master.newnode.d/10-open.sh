#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/states.sh"

open_node "$SCMT_NODE_NAME"
