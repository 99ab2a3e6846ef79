#!/bin/bash
# containerd asks the master first, and the registry itself only if that fails.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"
source "$SCMT_DIR/helpers/image-caches.sh"

rm -rf "$kube_conf/registries"
while read -r name upstream port; do
    upstream=$upstream port=$port put_template templates/hosts.toml "$kube_conf/registries/$name/hosts.toml"
done < <(image_caches)
