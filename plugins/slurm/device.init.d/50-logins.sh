#!/bin/bash
# Keeps users off a node that runs somebody else's job. The master stays open, also when it computes.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

[[ $SCMT_NODE_ID != 0 ]] || exit 0
put_template templates/may-log-in /usr/local/lib/scmt/may-log-in 755
put_program files/login-shell.sh
set_cluster_shell "$programs/login-shell"
