#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/release.sh"

fetch_programs "$own_architecture"
ln -sfn "$(programs_for "$own_architecture")" "$kube_home/bin"
find "$kube_home/releases" -mindepth 1 -maxdepth 1 ! -name "$release" -exec rm -rf {} +
# An admin's own kubectl stays.
[[ -e /usr/local/bin/kubectl ]] || ln -sfn "$kube_home/bin/kubectl" /usr/local/bin/kubectl
