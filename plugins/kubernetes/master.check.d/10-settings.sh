#!/bin/bash
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/image-caches.sh"

[[ $SCMT_SETTING_VERSION =~ ^1\.34\.[0-9]{1,3}$ ]] ||
    fail "version is '$SCMT_SETTING_VERSION'. This plugin sets up Kubernetes 1.34: use a number such as 1.34.3."
[[ $SCMT_SETTING_COREDNS_VERSION =~ ^1\.[0-9]{1,3}\.[0-9]{1,3}$ ]] ||
    fail "coredns-version is '$SCMT_SETTING_COREDNS_VERSION'. Use a number such as 1.12.1."
# A URL goes on curl's command line, which every user can read.
[[ $SCMT_SETTING_ARCHIVE =~ ^(upstream|/[^[:cntrl:]]*|https?://[^@?#[:space:]]+)$ ]] ||
    fail "archive must be 'upstream', the full path of a folder on the master, or a folder's URL with no password and no query."
[[ $SCMT_SETTING_CHECKSUMS =~ ^[[:space:],]*(([[:xdigit:]]{64}){1,2}([[:space:],]+|$))*$ ]] ||
    fail "checksums must be what sha256sum or sha512sum prints for each archive, without the files' names, and with spaces between."
[[ $SCMT_SETTING_LISTEN =~ ^(cluster|everywhere)$ ]] || fail "listen is '$SCMT_SETTING_LISTEN'. Use cluster or everywhere."

for quota in "user-cores $SCMT_SETTING_USER_CORES" "user-memory $SCMT_SETTING_USER_MEMORY" "user-storage $SCMT_SETTING_USER_STORAGE"; do
    [[ ${quota#* } =~ ^(0|[1-9][0-9]{0,6})$ ]] ||
        fail "${quota%% *} is '${quota#* }'. Use a whole number with no unit: cores, MiB of memory, or GiB of storage."
done

registry='(http://)?[a-z0-9][a-z0-9.-]*(:[0-9]{1,5})?'
[[ $SCMT_SETTING_REGISTRIES =~ ^($registry([ ,]+$registry){0,9})?$ ]] ||
    fail "registries must be up to ten names, such as: docker.io ghcr.io http://registry.example.org:5000"
twice=$(image_caches | cut -d ' ' -f 1 | sort | uniq --repeated)
[[ ! $twice ]] || fail "registries names $twice twice. Name each once."
