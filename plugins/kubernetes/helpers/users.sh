# shellcheck shell=bash
source "$SCMT_DIR/helpers/master.sh"

# Prints a line for each current or former user: name, namespace, present|removed|purged, and the number of their token.
kubernetes_users() {
    local name id wish number
    while IFS=$'\t' read -r name id wish number _; do
        # A namespace's name takes no dot and no underscore.
        if [[ $name =~ ^[a-z0-9-]*[a-z0-9]$ ]]; then echo "$name user-$name $wish $number"; else echo "$name uid-$id $wish $number"; fi
    done <"$SCMT_USERS_FILE"
}
