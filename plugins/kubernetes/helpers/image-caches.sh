# shellcheck shell=bash
# The master has one cache for each registry.

# Prints a line for each: the registry's name, its URL and the cache's port. Below 1024, no user can take a cache's place.
image_caches() {
    local entries entry port=650 url
    read -r -a entries <<<"${SCMT_SETTING_REGISTRIES//,/ }"
    for entry in "${entries[@]}"; do
        case $entry in
            docker.io) url=https://registry-1.docker.io ;;
            http://*) url=$entry ;;
            *) url=https://$entry ;;
        esac
        echo "${entry#http://} $url $((port++))"
    done
}
