# shellcheck shell=bash disable=SC2154
# How one node logs in to another, with a key that can only run a forced command. The daemon puts this before relay.sh and tree.sh,
# which set folder and keys.

# rewrite_keys [LINE]: also drops the keys of relays that are gone. The master's own key is in this file, so it is replaced whole.
rewrite_keys() {
    local line kept=()
    flock 9 || return
    while IFS= read -r line || [[ $line ]]; do
        [[ $line == *' scmt-relay:'* && ! -d ${line##* scmt-relay:} ]] || kept+=("$line")
    done <"$keys" && ((${#kept[@]})) || return
    printf '%s\n' "${kept[@]}" "$@" >"$keys.new" && chown --reference "$keys" "$keys.new" && sync "$keys.new" && mv "$keys.new" "$keys"
} 9<"${keys%/*}"

# admit PUBLIC-KEY COMMAND: for as long as the folder exists.
admit() {
    rewrite_keys "command=\"$2\",no-port-forwarding,no-agent-forwarding,no-X11-forwarding,no-pty $1 scmt-relay:$folder"
}

# log_in USER ADDRESS PORT KEY-TYPE HOST-KEY SECRET WORD: becomes ssh. The forced command can read the word.
log_in() {
    local cipher=chacha20-poly1305@openssh.com
    ! grep -qw aes /proc/cpuinfo || cipher=aes128-gcm@openssh.com
    echo "peer $4 $5" >"$folder/known"
    base64 --decode <<<"$6" >"$folder/secret"
    exec ssh -F /dev/null -T -i "$folder/secret" -l "$1" -p "$3" -o BatchMode=yes -o IdentitiesOnly=yes -o HostKeyAlias=peer \
        -o "UserKnownHostsFile=$folder/known" -o GlobalKnownHostsFile=/dev/null -o StrictHostKeyChecking=yes -o CheckHostIP=no \
        -o KexAlgorithms=curve25519-sha256 -o "Ciphers=$cipher,chacha20-poly1305@openssh.com,aes128-ctr" -o IPQoS=none -- "$2" "$7" 2>/dev/null
}
