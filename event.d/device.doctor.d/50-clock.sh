#!/bin/bash
source "$SCMT_LIB"

drift=$(($(date +%s) - SCMT_NOW))
if ((${drift#-} > 30)); then
    finding "Its clock is ${drift#-} seconds off the master's." "Install chrony or systemd-timesyncd on it, then run: scmt retry $SCMT_NODE_NAME --all-steps"
fi
