#!/bin/bash
# The list of hosts, with their keys from SCMT_HOST_KEYS_FILE, for the master and for DNS. It outlasts cloud-init.
source "$SCMT_LIB"

put_cluster_hosts
put_file "$SCMT_STATE_DIR/dns-hosts" <<<"$(cluster_hosts)"
systemctl try-reload-or-restart scmt-dns.service
