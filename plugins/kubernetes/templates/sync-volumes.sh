#!/bin/bash
# Gives each claim of the class 'cluster' a folder in /cluster, and deletes the folder with the claim.
# Written by SCMT; edits are overwritten.
set -euo pipefail
folder='{{kube_shared}}/volumes'

volumes=$(./api /api/v1/persistentvolumes)
./api /api/v1/persistentvolumeclaims | jq -r --arg folder "$folder" --slurpfile volumes <(echo "$volumes") '.items[]
    | select(.metadata.annotations["volume.kubernetes.io/storage-provisioner"] == "scmt/cluster" and .spec.storageClassName == "cluster")
    | select(.spec.volumeName == null and .spec.volumeMode != "Block" and .metadata.deletionTimestamp == null)
    | "pvc-\(.metadata.uid)" as $name | select(all($volumes[0].items[]; .metadata.name != $name))
    | "\($name) \({
        metadata: {name: $name, annotations: {"pv.kubernetes.io/provisioned-by": "scmt/cluster"}},
        spec: {
            storageClassName: "cluster", persistentVolumeReclaimPolicy: "Delete", accessModes: .spec.accessModes,
            capacity: {storage: .spec.resources.requests.storage}, claimRef: (.metadata | {namespace, name, uid}),
            hostPath: {path: "\($folder)/\($name)", type: "Directory"}
        }})"' | while read -r name volume; do
    # A pod may run under any UID.
    install -d -m 777 "$folder/$name"
    ./api /api/v1/persistentvolumes POST "$volume" || echo "Kubernetes does not take the volume $name." >&2
done

jq -r '.items[] | select(.metadata.annotations["pv.kubernetes.io/provisioned-by"] == "scmt/cluster" and .metadata.deletionTimestamp == null)
    | select(.status.phase == "Released" and .spec.persistentVolumeReclaimPolicy == "Delete").metadata.name' <<<"$volumes" |
    while read -r name; do
        rm -rf --one-file-system "${folder:?}/$name"
        ./api "/api/v1/persistentvolumes/$name" DELETE
    done
