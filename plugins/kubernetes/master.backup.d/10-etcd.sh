#!/bin/bash
# time-limit: 300
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

# A master that is just restored has only the snapshot.
if [[ -d $kube_data/etcd/member ]]; then
    is_running scmt-kube-etcd.service || fail "etcd does not run, so the backup lacks Kubernetes. See: journalctl -u scmt-kube-etcd"
    cd /run/scmt-kube-etcd || exit
    (umask 077 && ETCDCTL_API=3 etcdctl --endpoints unix://client:0 snapshot save "$kube_data/etcd.snapshot")
fi
back_up "$kube_data/etcd.snapshot"
