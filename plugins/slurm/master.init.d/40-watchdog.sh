#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

put_file "$programs/Watchdog.pm" <"$SCMT_DIR/files/Watchdog.pm"
put_program files/master-watchdog.pl files/give-up-node.sh helpers/states.sh
put_unit templates/scmt-master-watchdog.service
follow_lease scmt-master-watchdog.service
start_service scmt-master-watchdog.service
