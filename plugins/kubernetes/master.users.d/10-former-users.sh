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

# A user's finalizer would keep the namespace for ever, and with it the name.
drop_finalizers() {
    local kinds
    # An extension that is down fails the command, which still lists the other kinds.
    kinds=$({ kubectl api-resources --namespaced --verbs list,patch --output name || true; } | paste -s -d ,)
    kubectl --namespace "$1" get "$kinds" --output json | jq '.items |= map(select(.metadata.finalizers)) | select(.items != [])' >"$kube_run/finalized"
    # Some of them may be gone by now.
    [[ ! -s $kube_run/finalized ]] ||
        kubectl patch --filename "$kube_run/finalized" --type merge --patch '{"metadata": {"finalizers": null}}' || true
}

phases=$(kubectl get namespaces --selector scmt/user --output json | jq -r '.items[] | "\(.metadata.name) \(.status.phase)"')
while read -r _ namespace wish _ uid; do
    phase=$(awk -v name="$namespace" '$1 == name { print $2 }' <<<"$phases")
    if [[ $phase == Active && $wish != present ]]; then
        pods=0 uid=$uid render objects/user.yaml | apply_objects
        # A pod may ask for any time to end.
        kubectl --namespace "$namespace" delete pods --all --grace-period=30 --wait=false
    fi
    if [[ $phase == Terminating || ($phase && $wish == purged) ]]; then
        kubectl delete namespace "$namespace" --ignore-not-found --wait=false
        # A pod on a dead node would never end.
        kubectl --namespace "$namespace" delete pods --all --force --wait=false 2>/dev/null
        drop_finalizers "$namespace"
        [[ $wish != present ]] || kubectl delete namespace "$namespace" --ignore-not-found --timeout 2m ||
            fail "The earlier namespace $namespace is not gone yet. To see why: kubectl describe namespace $namespace"
    fi
done < <(kubernetes_users)
