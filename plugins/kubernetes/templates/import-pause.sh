#!/bin/bash
# Each pod needs an image that only waits. It is made here from Debian's catatonit, so that a node needs no registry.
# Written by SCMT; edits are overwritten.
set -euo pipefail
image=localhost/scmt-pause:1
ctr=(ctr --address '{{kube_run}}/containerd.sock' --namespace k8s.io)

[[ ! $("${ctr[@]}" images list --quiet "name==$image") ]] || exit 0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
tar --create --file layer.tar --dereference --directory /usr/bin catatonit
read -r sum _ < <(sha256sum layer.tar)
cat >config.json <<END
{"os": "linux", "architecture": "$(dpkg --print-architecture)", "rootfs": {"type": "layers", "diff_ids": ["sha256:$sum"]},
 "config": {"User": "65535:65535", "Entrypoint": ["/catatonit", "-P"]}}
END
echo "[{\"Config\": \"config.json\", \"RepoTags\": [\"$image\"], \"Layers\": [\"layer.tar\"]}]" >manifest.json
tar --create manifest.json config.json layer.tar | "${ctr[@]}" images import -
