#!/bin/bash
# The key that the package made on the first master is the cluster's, until a node leaves with it.
source "$SCMT_LIB"

key=$SCMT_STATE_DIR/export/munge.key
[[ -e $key ]] || put_file "$key" 600 </etc/munge/munge.key
generation=$SCMT_STATE_DIR/key-generation
[[ -e $generation ]] || put_file "$generation" <<<0
if [[ $(<"$generation") != "$SCMT_KEY_GENERATION" ]]; then
    head --bytes 128 /dev/urandom | put_file "$key" 600
    put_file "$generation" <<<"$SCMT_KEY_GENERATION"
fi
install -o munge -g munge -m 400 "$key" /etc/munge/munge.key
start_service munge.service
munge --no-input | unmunge >/dev/null
