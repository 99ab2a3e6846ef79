#!/bin/bash
# api PATH [METHOD [JSON]]: prints what Kubernetes answers to a GET. kubectl takes ten times as long on a board.
# Written by SCMT; edits are overwritten.
options=(--max-time 30)
[[ $1 != *'?watch'* ]] || options=(--max-time 330 --no-buffer)
type=json
[[ ${2-} != PATCH ]] || type=strategic-merge-patch+json
(($# < 2)) || options+=(--request "$2" --output /dev/null)
(($# < 3)) || options+=(--header "Content-Type: application/$type" --data-raw "$3")
exec curl --disable --config '{{kube_conf}}/api.curlrc' --cacert '{{kube_conf}}/ca.crt' --noproxy '*' \
    --fail --silent --show-error "${options[@]}" "https://{{SCMT_MASTER_IP}}:6443$1"
