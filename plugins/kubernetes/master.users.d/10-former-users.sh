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
    # A namespace that is being deleted takes no change.
    [[ $(kubectl get namespace "$namespace" --ignore-not-found --output 'jsonpath={.status.phase}') == Active ]] || continue
    pods=0 render objects/user.yaml | apply_objects
    # A pod may ask for any time to end.
    kubectl --namespace "$namespace" delete pods --all --grace-period=30 --wait=false
    [[ $wish != purged ]] || kubectl delete namespace "$namespace" --wait=false
done < <(kubernetes_users)
