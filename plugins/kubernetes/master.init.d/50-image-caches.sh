#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/master.sh"
source "$SCMT_DIR/helpers/image-caches.sh"

for unit in /etc/systemd/system/scmt-kube-cache-*.service; do
    [[ ! -e $unit ]] || remove_unit "${unit##*/}"
done
put_program templates/cache-images.sh
put_template templates/image-cache.yaml "$kube_conf/image-cache.yaml"

units=()
while read -r name upstream port; do
    units+=("scmt-kube-cache-${name/:/-}.service")
    upstream=$upstream port=$port folder=${name/:/-} put_template templates/image-cache.service "/etc/systemd/system/${units[-1]}"
done < <(image_caches)
((${#units[@]} == 0)) || start_on_master "${units[@]}"
