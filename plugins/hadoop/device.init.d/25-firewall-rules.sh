#!/bin/bash
# Runs again when the nodes change. It is no members step, as those skip a drained node, whose DataNode goes on.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/firewall.sh"

[[ $SCMT_NODE_ID == 0 ]] || admit_hosts "$(<"$SCMT_STATE_DIR/export/hosts")"
