#!/bin/bash
# relay.sh FOLDER AUTHORIZED-KEYS ACCOUNT PUBLIC-KEY SECONDS: one node's part in a chain. It checks each block against the
# master's checksum, and only then gives it to the next node and to "bash FOLDER/read PROGRAM", which ACCOUNT runs.
# Each order is a line:
#   link USER ADDRESS PORT KEY-TYPE HOST-KEY SECRET   logs in to the next node. Answer: linked or unlinked.
#   block SIZE SHA256 master|previous yes|no          takes a block, and passes it on or not. Answer: have or missing.
#   end                                               ends the program's input.
# A block from the master follows its order.
set -uo pipefail
folder=$1 keys=$2 seconds=$5
out='' next=''
umask 077

# rewrite_keys [LINE]: also drops the keys of relays that are gone. The master's own key is in this file, so it is replaced whole.
rewrite_keys() {
    local line kept=()
    flock 9 || return
    while IFS= read -r line || [[ $line ]]; do
        [[ $line == *' scmt-relay:'* && ! -d ${line##* scmt-relay:} ]] || kept+=("$line")
    done <"$keys" && ((${#kept[@]})) || return
    printf '%s\n' "${kept[@]}" "$@" >"$keys.new" && chown --reference "$keys" "$keys.new" && sync "$keys.new" && mv "$keys.new" "$keys"
} 9<"${keys%/*}"

clean_up() {
    [[ ! ${COPROC_PID-} ]] || kill "$COPROC_PID"
    rm -rf "$folder"
    rewrite_keys
} 2>/dev/null

link() {
    local said='' cipher=chacha20-poly1305@openssh.com
    ! grep -qw aes /proc/cpuinfo || cipher=aes128-gcm@openssh.com
    echo "next $4 $5" >"$folder/known"
    base64 --decode <<<"$6" >"$folder/secret"
    coproc exec ssh -F /dev/null -T -i "$folder/secret" -l "$1" -p "$3" -o BatchMode=yes -o IdentitiesOnly=yes -o HostKeyAlias=next \
        -o "UserKnownHostsFile=$folder/known" -o GlobalKnownHostsFile=/dev/null -o StrictHostKeyChecking=yes -o CheckHostIP=no \
        -o KexAlgorithms=curve25519-sha256 -o "Ciphers=$cipher,chacha20-poly1305@openssh.com,aes128-ctr" -o IPQoS=none -- "$2" relay 2>/dev/null
    # A login script may print something first.
    while [[ $said != linked && ${COPROC[0]-} ]] && read -r -t "$seconds" -u "${COPROC[0]}" said; do :; done
    [[ $said == linked ]] && exec {next}>&"${COPROC[1]}"
}

receive() {
    local copy=(dd "of=$folder/block" "bs=$1" count=1 iflag=fullblock status=none)
    if [[ $3 == master ]]; then "${copy[@]}"; else timeout "$seconds" "${copy[@]}" <&4; fi &&
        [[ $(sha256sum <"$folder/block") == "$2 "* ]]
}

block() {
    receive "$@" || { echo missing && return; }
    echo have
    # Half the time of a receiver, so that a hung next node does not make this one look hung.
    [[ $4 == no || ! $next ]] || timeout $((seconds / 2)) cat "$folder/block" >&"$next" || next=''
    [[ $out ]] || exec {out}>"$folder/out"
    cat "$folder/block" >&"$out"
} 2>/dev/null

trap clean_up EXIT
mkdir -m 711 "$folder" && mkdir "$folder/link" && mkfifo "$folder/out" "$folder/link/in" &&
    chown "${3%%:*}" "$folder/out" && chown --recursive --reference "$keys" "$folder/link" || exit 1
echo "exec \"\$@\" <$folder/out" >"$folder/read" && chmod 644 "$folder/read" || exit 1
exec 4<>"$folder/link/in"
# The key works once, and can only write into the pipe.
forced="mkdir $folder/link/used && echo linked && exec cat >$folder/link/in"
rewrite_keys "command=\"$forced\",no-port-forwarding,no-agent-forwarding,no-X11-forwarding,no-pty $4 scmt-relay:$folder" || exit 1
echo ready

while read -r -a order; do
    case ${order[0]} in
        link) if link "${order[@]:1}"; then echo linked; else echo unlinked; fi ;;
        block) block "${order[@]:1}" ;;
        end)
            [[ $out ]] || exec {out}>"$folder/out"
            exec {out}>&-
            ;;
    esac
done
