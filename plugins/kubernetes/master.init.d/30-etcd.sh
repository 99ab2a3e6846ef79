#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/master.sh"

# A restored master has the backup's snapshot, and no database yet.
if [[ ! -d $kube_data/etcd/member && -s $kube_data/etcd.snapshot ]]; then
    rm -rf "$kube_data"/etcd{,.new}
    (umask 077 && ETCDCTL_API=3 etcdctl snapshot restore "$kube_data/etcd.snapshot" --data-dir "$kube_data/etcd.new" \
        --initial-cluster default=unix://peer:0 --initial-advertise-peer-urls unix://peer:0)
    mv "$kube_data"/etcd{.new,}
fi
install -d -m 700 "$kube_data/etcd"
# In another database the revisions start over, and a node would wait for ever for its next one. So this restarts their programs.
make_token "$kube_data/etcd/id"
put_file "$SCMT_STATE_DIR/export/database" <"$kube_data/etcd/id"

put_unit templates/scmt-kube-etcd.service
start_on_master scmt-kube-etcd.service
