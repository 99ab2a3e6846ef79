#!/bin/bash
# keep-passwords FILE [--watch]: keeps users' password hashes equal in /etc/shadow and in a file that backups and a standby get.
# Whichever of the two has changed since they were last equal wins. Written by SCMT; edits are overwritten.
set -euo pipefail
umask 077
kept=$1 agreed=/var/lib/scmt/agreed-passwords

# store FILE <LINES: only if they differ, as each write goes to a standby too.
store() {
    sort >"$1.scmt-new"
    if cmp --silent "$1.scmt-new" "$1"; then rm "$1.scmt-new"; else sync "$1.scmt-new" && mv "$1.scmt-new" "$1"; fi
}

# A line of each is NAME:HASH:valid, or NAME:HASH:expired if the next login must change it.
merge() {
    local -A was=() now=() wanted=()
    local name entry
    : >>"$kept"
    : >>"$agreed"
    while IFS=: read -r name entry; do was[$name]=$entry; done <"$agreed"
    while IFS=: read -r name entry; do wanted[$name]=$entry; done <"$kept"
    while IFS=: read -r name entry; do now[$name]=$entry; done < <(
        awk -F: 'FILENAME == ARGV[1] { ours[$1] = $6 == "/cluster/home/" $1; next }
            ours[$1] { print $1 ":" $2 ":" ($2 != "*" && $3 == "0" ? "expired" : "valid") }' /etc/passwd /etc/shadow
    )
    for name in "${!now[@]}"; do
        entry=${wanted[$name]-${now[$name]}}
        if [[ ${now[$name]} != "${was[$name]-*:valid}" ]]; then
            entry=${now[$name]}
        elif [[ $entry != "${now[$name]}" ]]; then
            chpasswd --encrypted <<<"$name:${entry%:*}"
            [[ ${entry#*:} != expired ]] || chage --lastday 0 "$name"
        fi
        wanted[$name]=$entry now[$name]=$entry
    done
    for name in "${!wanted[@]}"; do echo "$name:${wanted[$name]}"; done | store "$kept"
    for name in "${!now[@]}"; do echo "$name:${now[$name]}"; done | store "$agreed"
}

last=never
while true; do
    times=$(stat -c %y /etc/shadow "$kept" 2>/dev/null) || true
    [[ $times == "$last" ]] || merge
    last=$times
    [[ ${2-} ]] || break
    sleep 5
done
