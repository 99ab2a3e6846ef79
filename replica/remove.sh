#!/bin/bash
# Deletes this master's copy. The packages stay.
# shellcheck source=SCRIPTDIR/common.sh
source /usr/share/scmt/replica/common.sh

stop_replica
rm -rf "$REPLICA/addresses" /var/lib/scmt/state/tie-breaker/export "$REPLICA" "$RUN"
