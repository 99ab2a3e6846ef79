#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/master.sh"
source "$SCMT_DIR/helpers/requirements.sh"
source "$SCMT_DIR/helpers/image-caches.sh"

require_processor 'Use another master.'
((SCMT_NODE_MEMORY >= 1700)) ||
    fail "The master has $SCMT_NODE_MEMORY MiB of memory, which is too little for Kubernetes beside SCMT. Use a master with 2 GB or more."
for port in 6443 "$dns_port" $(image_caches | cut -d ' ' -f 3); do
    require_port "$port" 'scmt-kube-*.service' 'Kubernetes needs it: stop that program first.'
done
require_packages "${kube_tools[@]}" openssl "${master_packages[@]}"
require_version etcd-server 3.4
