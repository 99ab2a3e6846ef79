#!/bin/bash
# HDFS and hduser's home go only when asked.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/leaving.sh"

remove_unit "${master_units[@]}"
remove_firewall hadoop
remove_hadoop
leaves_pair || rm -rf "$hadoop_shared" "$leaving_list"{,.lock} "$SCMT_STATE_DIR/export/"{archive,hosts}

if [[ $SCMT_PURGE == true ]]; then
    rm -rf "$hadoop_data" /cluster/home/hduser "$SCMT_STATE_DIR/"{export/cluster-id,full-replication}
fi
