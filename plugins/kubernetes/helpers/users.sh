# shellcheck shell=bash
source "$SCMT_DIR/helpers/master.sh"

# Prints a line for each current or former user: name, namespace, present|removed|purged, the number of their token, and their pods' UID.
kubernetes_users() {
    local name id wish number namespace
    while IFS=$'\t' read -r name id wish number _; do
        # A namespace's name takes no dot and no underscore.
        if [[ $name =~ ^[a-z0-9-]*[a-z0-9]$ ]]; then namespace=user-$name; else namespace=uid-$id; fi
        echo "$name $namespace $wish $number $((2000000000 + id))"
    done <"$SCMT_USERS_FILE"
}
