#!/bin/bash
# Brings back two things that the kubelet cannot.
# Written by SCMT; edits are overwritten.
cd '{{kube_home}}' || exit

# It registers its node only as it starts. It stays locked out too if its certificate ended while the board was off.
answer=$(./api '/api/v1/nodes/{{SCMT_NODE_NAME}}' 2>&1 >/dev/null)
[[ $answer != *'error: 40'[14]* ]] || systemctl try-restart scmt-kubelet.service
# On a full disk it deletes every image that no container uses.
./import-pause
