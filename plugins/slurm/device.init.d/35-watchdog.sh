#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

[[ $SCMT_NODE_ID != 0 ]] || exit 0
put_file "$programs/Watchdog.pm" <"$SCMT_DIR/files/Watchdog.pm"
put_program files/node-watchdog.pl
put_unit templates/scmt-node-watchdog.service
start_service scmt-node-watchdog.service
