#!/bin/bash
# A node's name must mean its cluster address: MPI and Hadoop hand that address to their peers.
# So the cluster's names are taken off other lines, such as loopback's and those of an earlier cluster.
source "$SCMT_LIB"

touch /etc/hosts
hosts=$(awk -v prefix="${SCMT_NODE_NAME%"$SCMT_NODE_ID"}" '
    /^# BEGIN SCMT hosts:/, /^# END SCMT hosts/ { print; next }
    /^[[:space:]]*(#|$)/ { print; next }
    {
        kept = ""
        clashes = 0
        for (i = 2; i <= NF && $i !~ /^#/; i++) {
            if ($i == "master" || $i ~ "^" prefix "[0-9]+($|[.])") clashes++
            else kept = kept " " $i
        }
        if (!clashes) print
        else if (kept != "") print $1 kept
    }' /etc/hosts)
rewrite_file /etc/hosts <<<"$hosts"
put_cluster_hosts
