#!/bin/bash
# The plugin runs its own etcd and image caches, beside any that the admin runs.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/master.sh"

hold_back etcd-server etcd.service
hold_back docker-registry docker-registry.service
install_packages "${kube_tools[@]}" openssl "${master_packages[@]}"
install -d -m 755 "$kube_home" "$kube_conf" "$kube_data"
