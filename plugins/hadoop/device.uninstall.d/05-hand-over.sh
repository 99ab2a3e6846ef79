#!/bin/bash
# A node that leaves a running HDFS first passes on the blocks of which the others have no copy.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/leaving.sh"

# There are no members when the whole plugin goes.
grep -qv "^$SCMT_NODE_NAME"$'\t' "$SCMT_MEMBERS_FILE" && is_running hadoop-datanode.service || exit 0

ask_namenode() {
    curl --fail --silent --show-error --noproxy '*' --connect-timeout 10 "http://$SCMT_MASTER_IP:9870/$1"
}

if ! ask_namenode 'jmx?qry=Hadoop:service=NameNode,name=NameNodeStatus' >/dev/null; then
    echo "The NameNode does not answer, so $SCMT_NODE_NAME passes on no blocks."
    exit 0
fi

edit_leaving_list tee --append <<<"$SCMT_NODE_IP" >/dev/null
# HDFS's own "Decommissioned" never comes where fewer nodes stay than a file asks for copies.
while :; do
    alone=$(ask_namenode 'fsck?ugi=hduser&path=/&files=1&blocks=1&openforwrite=1' |
        awk '/^[0-9]+\. BP-.* Live_repl=0/ { count++ } END { print count + 0 }')
    ((alone)) || exit 0
    live=$(ask_namenode 'jmx?get=Hadoop:service=NameNode,name=NameNodeInfo::LiveNodes')
    if [[ $live != *'In Service'* ]]; then
        echo "No DataNode stays that could take the blocks."
        exit 0
    fi
    ((SECONDS < 1500)) ||
        fail "$alone blocks still lie only on nodes that leave, so $SCMT_NODE_NAME keeps its DataNode and tries again." \
            "See whether the others have room: hdfs dfsadmin -report"
    sleep 3
done
