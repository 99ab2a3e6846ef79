#!/bin/bash
# HDFS and hduser's home go only when asked.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

remove_unit "${master_units[@]}"
remove_hadoop
leaves_pair || rm -rf "$hadoop_shared" "$SCMT_STATE_DIR/export/archive"

if [[ $SCMT_PURGE == true ]]; then
    rm -rf "$hadoop_data" /cluster/home/hduser "$SCMT_STATE_DIR/export/cluster-id"
fi
