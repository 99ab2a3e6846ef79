#!/bin/bash
# time-limit: 300
# Without the NameNode's state, the blocks on the nodes are no files.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

names=$hadoop_data/namenode
[[ -d $names || -e $SCMT_STATE_DIR/export/cluster-id ]] || exit 0
[[ -d $names ]] || fail "$names is gone, so the backup lacks HDFS. See: scmt doctor master"

# Just restored, and never started here.
if [[ ! -e /etc/systemd/system/hadoop-namenode.service ]]; then
    back_up "$names"
    exit 0
fi

# This closes the log, which then never changes. It fails in safe mode, in which nothing is logged.
log=open
if is_running hadoop-namenode.service && hdfs dfsadmin -rollEdits; then
    log=closed
fi

# A checkpoint may delete old files at any moment.
for _ in 1 2 3; do
    if (cd / && as_user hduser bash -s "$names" "$names.backup" "$log" <"$SCMT_DIR/helpers/snapshot.sh"); then
        back_up "$names" "$names.backup"
        exit 0
    fi
done
fail "The NameNode's files cannot be copied as of one moment. See: journalctl -u hadoop-namenode"
