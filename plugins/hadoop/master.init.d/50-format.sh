#!/bin/bash
# Formats HDFS once. A second format would orphan every block on the nodes.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

names=$hadoop_data/namenode
if [[ ! -e $names ]]; then
    [[ ! -e $SCMT_STATE_DIR/export/cluster-id && ! -e $hadoop_data/secondarynamenode/current ]] ||
        fail "HDFS was formatted before, but $names is gone. Restore it from a backup," \
            "or give up all files in HDFS with: scmt uninstall-plugin hadoop --purge"
    # Under another name, so that half a format is never taken for a file system.
    rm -rf "$names.new"
    hdfs namenode "-Ddfs.namenode.name.dir=file://$names.new" -format -nonInteractive
    # It has no older files whose copies must be raised.
    touch "$SCMT_STATE_DIR/full-replication"
    mv -T "$names.new" "$names"
fi

id=$(cluster_id "$names")
put_file "$SCMT_STATE_DIR/export/cluster-id" <<<"$id"
