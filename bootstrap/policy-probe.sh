#!/bin/bash
# policy-probe.sh [NICENESS [DIRECTORY]]: prints what a node policy asks about, one "key value" a line,
# and leaves the two where Slurm's task prolog finds them. With no arguments, the node has no policy.
(($#)) || exec rm -f /run/scmt-policy
[[ $(cat /run/scmt-policy 2>/dev/null) == "$1 ${2-}" ]] || echo "$1 ${2-}" >/run/scmt-policy
work=${2:-/var/tmp}
[[ -d $work ]] || install -d -m 1777 -- "$work"

printf 'time %(%Y-%m-%dT%H:%M:%S)T\n' -1
read -r load _ _ runnable _ </proc/loadavg
echo "load $load"
# Without this shell.
echo "queue $((${runnable%/*} - 1))"
while read -r key kibibytes _; do
    [[ $key != MemAvailable: ]] || echo "memory $kibibytes"
done </proc/meminfo
stat --file-system --printf 'tmp %a %S\n' /tmp
stat --file-system --printf 'disk %a %S\n' -- "$work"

# A terminal's access time is when someone last typed on it.
printf -v now '%(%s)T' -1
while read -r _ terminal _; do
    typed=$(stat --format %X "/dev/$terminal" 2>/dev/null) && echo "idle $((now - typed))"
done < <(who)
exit 0
