#!/bin/bash
# Starts the server without Galera, so that the daemon can read it once more as the pair ends.
# shellcheck source=SCRIPTDIR/common.sh
source /usr/share/scmt/replica/common.sh

read_addresses
stop_replica
write_server_settings
start_server --wsrep-on=OFF
