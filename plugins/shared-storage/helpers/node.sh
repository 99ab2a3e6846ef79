# shellcheck shell=bash
source "$SCMT_DIR/helpers/chunkserver.sh"

# The masters keep copies without this plugin.
[[ $SCMT_NODE_ID != 0 ]] || exit 0

# ask_master release|single|leaving|turn
ask_master() {
    # shellcheck disable=SC2016
    timeout 30 bash -c 'exec 3<>"/dev/tcp/$0/9417" && echo "$1" >&3 && grep . <&3' "$SCMT_MASTER_IP" "$1" 2>/dev/null
}

# Prints the folder of the file system whose copies this node keeps, if any.
chunks_home() {
    sed 's,^\*,,; s,/chunks$,,' "$SHARED_SETTINGS/disks.cfg" 2>/dev/null || true
}

delete_copies() {
    local home
    home=$(chunks_home)
    stop_service "$CHUNKSERVER"
    [[ ! $home ]] || rm -rf "$home"
    stop_chunkserver
}
