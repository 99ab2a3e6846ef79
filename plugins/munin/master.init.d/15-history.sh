#!/bin/bash
# A restored history belongs to the number that munin had on the old master.
source "$SCMT_LIB"

history=/var/lib/munin/$SCMT_CLUSTER_NAME
[[ ! -d $history || $(stat -c %U "$history") == munin ]] || chown -hR munin: "$history"
