#!/bin/bash
# The key that the package made on the first master is the cluster's.
source "$SCMT_LIB"

key=$SCMT_STATE_DIR/export/munge.key
[[ -e $key ]] || put_file "$key" 600 </etc/munge/munge.key
install -o munge -g munge -m 400 "$key" /etc/munge/munge.key
start_service munge.service
munge --no-input | unmunge >/dev/null
