#!/bin/bash
# tree.sh FOLDER AUTHORIZED-KEYS PUBLIC-KEY TAG: one node's part in the relay tree. The node and its children write lines into the pipe
# FOLDER/in. They go on to the parent, or to the master while there is none. A line has fewer than 4096 bytes, so that a pipe keeps it whole:
#   sample TAG FIELD... .
#   output RUN SHA256 INDEX BASE64 .
# Each order is a line: "master", or "parent USER ADDRESS PORT KEY-TYPE HOST-KEY SECRET NUMBER".
# The answer to the latter is "attached NUMBER", and "detached NUMBER" when that login fails or ends.
set -u -o monitor
# shellcheck disable=SC2034 # For peer-login.sh.
folder=$1 keys=$2
uplink='' merger=''
umask 077

clean_up() {
    kill -KILL -- ${uplink:+"-$uplink"} ${merger:+"-$merger"}
    rm -rf "$folder"
    [[ -e ${folder%-*} ]] || rm -f "${folder%-*}"
    rewrite_keys
}

# Drops lines that were cut off, and output that has passed here before. Without -W, mawk waits for a full buffer.
merge() {
    awk -W interactive -F '\t' '
        $NF != "." || ($1 != "sample" && $1 != "output") { next }
        $1 == "output" && passed[$2, $3, $4]++ { next }
        $1 == "output" && ++count % 10000 == 0 { split("", passed) }
        { print; fflush() }'
}

send_up() {
    if [[ $1 == parent ]]; then
        (log_in "${@:2}") | cat
        printf '\ndetached\t%s\n' "$8"
    fi <"$folder/up"
    exec cat "$folder/up"
}

exec 2>/dev/null
trap clean_up EXIT
# What a relay that was killed has left.
rm -rf "${folder%-*}"-*
[[ $(ssh -V 2>&1) == OpenSSH* ]] || exit 1
mkdir -m 711 "$folder" && mkfifo "$folder/in" "$folder/up" && chown --reference "$keys" "$folder/in" || exit 1
# Open at both ends, so that neither pipe ends when a writer or a reader does.
exec 4<>"$folder/in" 5<>"$folder/up"
merge <&4 >&5 &
merger=$!
install -m 644 /dev/stdin "$folder/child" <<END || exit 1
printf '\nattached\t%s\n' "\$SSH_ORIGINAL_COMMAND"
exec stdbuf -oL cut -b -4090 >$folder/in
END
echo "$4" >"$folder/tag"
# The link is how sampler.sh and merge-output.sh find the tree.
admit "$3" "exec sh $folder/child" && ln -sfn "$folder" "${folder%-*}" || exit 1
echo ready

order=(master)
while true; do
    [[ ! $uplink ]] || kill -KILL -- "-$uplink"
    send_up "${order[@]}" </dev/null 4>&- &
    uplink=$!
    read -r -a order || exit 0
done
