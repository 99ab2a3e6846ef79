#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

for unit in /etc/systemd/system/scmt-kube-*.service; do
    unit=${unit##*/}
    [[ $unit == scmt-kube-certificates.service ]] || is_running "$unit" || finding "$unit does not run." "See: journalctl -u $unit"
done
if ! nodes=$("$kube_home/api" /api/v1/nodes 2>/dev/null); then
    finding "Kubernetes' API does not answer." 'See: journalctl -u scmt-kube-apiserver -u scmt-kube-etcd'
    exit
fi
ready=$(jq -r '.items[] | select(any(.status.conditions[]?; .type == "Ready" and .status == "True")).metadata.name' <<<"$nodes")
while read -r name _; do
    grep -qxF "$name" <<<"$ready" || finding "$name is not Ready in Kubernetes." "See: scmt exec -w $name -- journalctl -u scmt-kubelet"
done <"$SCMT_MEMBERS_FILE"
[[ ! -e $kube_run/taken-ports ]] || while read -r service port; do
    finding "The Service $service is not reachable through the master, where port $port is taken." 'Give the Service another port.'
done <"$kube_run/taken-ports"
while read -r folder claim; do
    [[ -d $folder ]] || finding "The volume of the claim $claim has lost its files, so its pods cannot start." \
        "Restore $folder, or start it empty with: sudo install -d -m 777 $folder"
done < <("$kube_home/api" /api/v1/persistentvolumes | jq -r '.items[] | select(.spec.storageClassName == "cluster" and .spec.hostPath and .status.phase == "Bound")
    | "\(.spec.hostPath.path) \(.spec.claimRef.namespace)/\(.spec.claimRef.name)"')
