#!/bin/bash
# The blocks go only when asked.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

remove_unit "${worker_units[@]}"
rm -rf "$hadoop_conf"/{worker-env.sh,datanode.xml,nodemanager.xml} "$hadoop_data/nodemanager"
[[ $SCMT_PURGE != true ]] || rm -rf "$hadoop_data/datanode"

# On the master, its own daemons still need the rest.
[[ $SCMT_NODE_ID != 0 ]] || exit 0
remove_firewall hadoop
remove_hadoop
[[ $SCMT_PURGE != true ]] || rm -rf "$hadoop_data"
