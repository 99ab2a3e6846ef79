#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/master.sh"

# A node's root is nobody on NFS, and must get in. A user must not, or a pod could leave them a set-group-id program.
install -d -m 755 "$kube_shared"
install -d -m 700 -o nobody "$kube_shared/volumes"
apply_objects <"$SCMT_DIR/objects/storage.yaml"
