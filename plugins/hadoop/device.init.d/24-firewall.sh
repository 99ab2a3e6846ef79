#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/firewall.sh"

# The master has its own.
[[ $SCMT_NODE_ID == 0 ]] || guard_hadoop
