#!/bin/bash
# The database, its keys, the volumes and the cached images go only when asked.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/master.sh"

for link in /usr/local/bin/kubectl /root/.kube/config; do
    [[ $(readlink "$link") != @("$kube_home"|"$kube_conf")/* ]] || rm "$link"
done
rm -rf "$kube_home" "$kube_conf" "$kube_run" "$kube_data"/{standings,node-names} "$SCMT_STATE_DIR/disk-shares"
leaves_pair || rm -rf "$kube_shared/programs"
if [[ ${SCMT_PURGE-} == true ]]; then
    rm -rf "$kube_data"/etcd{,.snapshot} "$kube_shared" /var/cache{,/private}/scmt-kubernetes "$SCMT_STATE_DIR"/{secrets,networks,standby,export/*}
fi
rmdir "$kube_data" 2>/dev/null || true
release_packages "${master_packages[@]}"
