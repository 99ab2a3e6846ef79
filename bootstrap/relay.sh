#!/bin/bash
# relay.sh FOLDER AUTHORIZED-KEYS ACCOUNT PUBLIC-KEY SECONDS: one node's part in a chain. It checks each block against the
# master's checksum, and only then gives it to the next node and to "bash FOLDER/read PROGRAM", which ACCOUNT runs.
# Each order is a line:
#   link USER ADDRESS PORT KEY-TYPE HOST-KEY SECRET   logs in to the next node. Answer: linked or unlinked.
#   block SIZE SHA256 master|previous yes|no INDEX    takes a block, and passes it on or not. Answer: have or missing.
#   end                                               ends the program's input.
# A block from the master follows its order.
set -uo pipefail
# shellcheck disable=SC2034 # For peer-login.sh.
folder=$1 keys=$2 seconds=$5
out='' next='' held=0
umask 077

clean_up() {
    [[ ! ${COPROC_PID-} ]] || kill "$COPROC_PID"
    rm -rf "$folder"
    rewrite_keys
} 2>/dev/null

link() {
    local said=''
    coproc log_in "$@" relay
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
    # The master orders ahead, so this may follow a block that has not come.
    if (($5 != held)); then
        [[ $3 != master ]] || head -c "$1" >/dev/null
        echo missing && return
    fi
    receive "$@" || { echo missing && return; }
    held=$((held + 1))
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
admit "$4" "mkdir $folder/link/used && echo linked && exec cat >$folder/link/in" || exit 1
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
