#!/bin/bash
# A removed user's pods end and cannot start again. Their volumes stay, unless the user is purged.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/users.sh"

# A token is valid as long as its secret is there.
current=$(kubernetes_users | awk '$3 == "present" { print "secret/" $2 "." $4 }')
tokens=$(kubectl --namespace scmt-users get secrets --output name)
{ grep -vxF "$current" <<<"$tokens" || true; } | while read -r secret; do
    [[ ! $secret ]] || kubectl --namespace scmt-users delete "$secret"
done

namespaces=$(kubectl get namespaces --selector scmt/user --output name)
while read -r _ namespace wish _; do
    [[ $wish != present ]] || continue
    grep -qxF "namespace/$namespace" <<<"$namespaces" || continue
    if [[ $wish == purged ]]; then
        kubectl delete namespace "$namespace" --wait=false
    else
        pods=0 render objects/user.yaml | apply_objects
        kubectl --namespace "$namespace" delete pods --all --wait=false
    fi
done < <(kubernetes_users)
