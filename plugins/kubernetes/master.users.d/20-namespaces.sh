#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/users.sh"

objects=$(kubernetes_users | while read -r _ namespace wish number uid; do
    [[ $wish == present ]] || continue
    pods=50 uid=$uid render objects/user.yaml
    namespace=$namespace number=$number render objects/user-token.yaml
done)
[[ ! $objects ]] || apply_objects <<<"$objects"
