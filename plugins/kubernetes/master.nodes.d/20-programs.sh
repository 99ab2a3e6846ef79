#!/bin/bash
# Leaves the nodes' programs in /cluster, and exports their checksums.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/release.sh"

for architecture in $(node_architectures); do
    fetch_programs "$architecture"
    from=$(programs_for "$architecture") into=$kube_shared/programs/$release/$architecture
    install -d -m 755 "$kube_shared/programs" "${into%/*}" "$into"
    for program in kubelet kube-proxy; do
        [[ -e $into/$program ]] || put_file "$into/$program" 755 <"$from/$program"
    done
    [[ -e $from/checksums ]] || put_file "$from/checksums" <<<"$(cd "$from" && sha256sum kubelet kube-proxy)"
    sed "s,  ,  $into/," "$from/checksums" | put_file "$SCMT_STATE_DIR/export/programs-$architecture"
done
[[ ! -d $kube_shared/programs ]] || find "$kube_shared/programs" -mindepth 1 -maxdepth 1 ! -name "$release" -exec rm -rf {} +
