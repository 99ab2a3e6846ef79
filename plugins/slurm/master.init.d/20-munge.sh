#!/bin/bash
# The key that the package made here becomes the cluster's.
source "$SCMT_LIB"

put_file "$SCMT_STATE_DIR/export/munge.key" 600 </etc/munge/munge.key
start_service munge.service
munge --no-input | unmunge >/dev/null
