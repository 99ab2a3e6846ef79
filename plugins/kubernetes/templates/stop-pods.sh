#!/bin/bash
# stop-pods UID: ends the pods that run under it, so that they stay ended until their user starts them again.
# Written by SCMT; edits are overwritten.
kubectl=('{{kube_home}}/bin/kubectl' --kubeconfig '{{kube_conf}}/admin.kubeconfig' --cache-dir '{{kube_run}}/cache' --request-timeout 20s)
namespace=$("${kubectl[@]}" get namespaces --selector "scmt/uid=$1" --output 'jsonpath={.items[0].metadata.name}') || exit
kubectl+=(--namespace "$namespace")

# patch_all KINDS SPEC
patch_all() {
    "${kubectl[@]}" get "$1" --output name | xargs --no-run-if-empty "${kubectl[@]}" patch --type merge --patch "{\"spec\": $2}"
}

patch_all deployments,replicasets,replicationcontrollers '{"replicas": 0}'
# It may be set to delete the claims of the replicas that go.
patch_all statefulsets '{"replicas": 0, "persistentVolumeClaimRetentionPolicy": {"whenScaled": "Retain"}}'
patch_all cronjobs,jobs '{"suspend": true}'
patch_all daemonsets '{"template": {"spec": {"nodeSelector": {"scmt/stopped": "true"}}}}'
"${kubectl[@]}" delete pods --all --now --wait=false
"${kubectl[@]}" create --filename - <<END
{"apiVersion": "v1", "kind": "Event", "metadata": {"generateName": "scmt-"}, "type": "Warning", "reason": "DiskShare",
 "involvedObject": {"apiVersion": "v1", "kind": "ResourceQuota", "namespace": "$namespace", "name": "scmt"},
 "message": "Your volumes take more than your share of /cluster, so your pods were stopped. Delete some files or a claim."}
END
