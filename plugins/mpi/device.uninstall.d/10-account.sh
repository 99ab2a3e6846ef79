#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/steps.sh"

[[ $SCMT_NODE_ID == 0 ]] || unlink_commands
remove_account mpiuser
