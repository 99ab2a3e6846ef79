#!/bin/bash
# Fails if the standby may hold the only copy of a file, which the end of the pair would put out of reach.
# shellcheck source=SCRIPTDIR/common.sh
source /usr/share/scmt/moosefs/common.sh
# shellcheck source=SCRIPTDIR/copies.sh
source "$SCMT_DIR/copies.sh"

read_plan "$OWN_PLAN" && find_addresses && count_copies && [[ $STAYING == *" $PEER_IP "* ]] && ((SINGLE > 0)) || exit 0
fail "Some files in /cluster have only one copy, which may be on the standby. Wait until 'scmt doctor master' no longer says so, or add --force."
