#!/bin/bash
source "$SCMT_LIB"

if [[ $SCMT_NODE_ID != 0 ]]; then
    install -o munge -g munge -m 400 "$SCMT_STATE_DIR/export/munge.key" /etc/munge/munge.key
    start_service munge.service
fi
munge --no-input | unmunge >/dev/null
