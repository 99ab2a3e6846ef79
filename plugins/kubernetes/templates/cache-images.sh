#!/bin/bash
# cache-images URL: serves that registry's images, and fetches each once.
# Written by SCMT; edits are overwritten.
serve=(docker-registry serve '{{kube_conf}}/image-cache.yaml')

answers() {
    curl --silent --max-time 10 --output /dev/null "$1/v2/"
}

# A cache may hold as much as the disk has free, so it never takes the last room from etcd.
has_room() {
    local held blocks size
    read -r held _ < <(du --summarize --bytes "$CACHE_DIRECTORY/" 2>/dev/null)
    read -r blocks size < <(stat --file-system --format '%a %S' "$CACHE_DIRECTORY/")
    ((held <= blocks * size))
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
REGISTRY_PROXY_REMOTEURL=$1 "${serve[@]}" &
registry=$!
while has_room; do
    sleep 10
    kill -0 "$registry" || exit
done
echo 'The cache holds more than the disk has free. Emptying it.'
kill "$registry"
wait
find "$CACHE_DIRECTORY/" -mindepth 1 -delete
