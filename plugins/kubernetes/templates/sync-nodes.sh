#!/bin/bash
# Only a member gets new pods. A drained or removed node gives up those that can run elsewhere.
# Written by SCMT; edits are overwritten.
set -uo pipefail
status=0

is_unknown() {
    [[ -e '{{kube_data}}/node-names' ]] && ! grep -qxF "$1" '{{kube_data}}/node-names'
}

# Jobs and single pods would not come back, so they may finish. A disruption budget may refuse for now.
evict_pods() {
    local pods namespace name
    pods=$(./api "/api/v1/pods?fieldSelector=spec.nodeName=$1" | jq -r '.items[].metadata
        | select(.deletionTimestamp == null and any(.ownerReferences[]?; .controller and .kind != "DaemonSet" and .kind != "Job"))
        | "\(.namespace) \(.name)"') || status=1
    [[ ! $pods ]] || while read -r namespace name; do
        ./api "/api/v1/namespaces/$namespace/pods/$name/eviction" POST \
            "{\"apiVersion\": \"policy/v1\", \"kind\": \"Eviction\", \"metadata\": {\"name\": \"$name\"}}" || status=1
    done <<<"$pods"
}

# A line for each node: its name, its health, whether it was uninstalled, whether it is closed, and the patch that turns that around.
nodes=$(./api /api/v1/nodes | jq -r '{key: "scmt/not-a-member", effect: "NoSchedule"} as $taint | .items[]
    | (.spec.taints // []) as $taints | ($taints - [$taint]) as $others | ($taints != $others) as $closed
    | {metadata: {resourceVersion: .metadata.resourceVersion}, spec: {taints: (if $closed then $others else $others + [$taint] end)}} as $patch
    | "\(.metadata.name) \([.status.conditions[]? | select(.type == "Ready").status][0]) \(.metadata.annotations["scmt/uninstalled"] == "true") \($closed) \($patch)"') || exit

[[ ! $nodes ]] || while read -r name ready uninstalled closed patch; do
    standing=$(cat "{{kube_data}}/standings/$name" 2>/dev/null)
    if [[ $standing != member ]] && { [[ $uninstalled == true ]] || is_unknown "$name"; }; then
        standing=removed
    fi
    case $standing/$closed in
        member/false) ;;
        member/true | */false) ./api "/api/v1/nodes/$name" PATCH "$patch" || { status=1 && continue; } ;;
    esac
    [[ $standing != @(drained|removed) ]] || evict_pods "$name"
    # Only once its kubelet is silent, because another board may have taken the name.
    [[ $standing/$ready != removed/Unknown ]] || ./api "/api/v1/nodes/$name" DELETE || status=1
done <<<"$nodes"
exit "$status"
