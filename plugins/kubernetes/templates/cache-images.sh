#!/bin/bash
# cache-images URL: serves that registry's images, and fetches each once.
# Written by SCMT; edits are overwritten.
serve=(docker-registry serve '{{kube_conf}}/image-cache.yaml')

answers() {
    curl --silent --max-time 10 --output /dev/null "$1/v2/"
}

# As a cache it does not start without the registry. Until then it serves what it has.
if ! answers "$1"; then
    "${serve[@]}" &
    until answers "$1"; do
        sleep 30
    done
    kill $!
    wait
fi
REGISTRY_PROXY_REMOTEURL=$1 exec "${serve[@]}"
