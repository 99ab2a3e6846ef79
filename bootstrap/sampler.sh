#!/bin/bash
# sampler.sh ROOT MAC PROBE: prints a sample every five seconds, until its input ends.
# A sample starts no process, and is one line so that it wakes sshd once. The daemon does the calculations.
# The input starts with the owner's metric scripts: a count, then SECONDS and TEXT of each, all ended by NUL.
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin LC_ALL=C
shopt -s nullglob
cd "$1" || exit 1
mac=$2 probe=$3
declare -A sensors
declare -a limits workers
alarm='' dipped=0

# Sensors come and go with their drivers.
find_sensors() {
    local path port heat=(sys/class/thermal/thermal_zone*/temp)
    ((${#heat[@]})) || heat=(sys/class/hwmon/hwmon*/temp1_inpu[t])
    sensors=()
    for path in "${heat[@]::16}"; do
        # A Jetson's power chip has no sensor, and always says 100 degrees.
        [[ -e ${path%/*}/type && $(<"${path%/*}/type") == PMIC-Die ]] || sensors[$path]=temp
    done
    for path in sys/devices/system/cpu/cpufreq/policy?/scaling_cur_freq; do sensors[$path]=clock; done
    for path in sys/class/hwmon/hwmon*/in0_lcrit_alar[m]; do
        [[ $(<"${path%/*}/name") != rpi_volt ]] || alarm=$path
    done
    for path in sys/block/*/devic[e]; do sensors[${path%/*}/stat]=disk; done
    for path in sys/class/net/*/address; do
        read -r port <"$path"
        path=${path%/*}
        if [[ $port == "$mac" && ! -e $path/master ]]; then
            sensors[$path/speed]="link ${path##*/}"
        elif [[ -e $path/device ]]; then
            sensors[$path/speed]="speed ${path##*/}"
        fi
    done
    for path in sys/class/infiniband/*/ports/*/{rate,counters/{port_rcv_data,port_xmit_data,port_rcv_errors,symbol_error}}; do
        port=${path#sys/class/infiniband/}
        sensors[$path]="ib ${port%%/*} ${port#*/ports/}"
    done
}

watch_alarm() {
    local value
    read -r value <"$alarm" && dipped=$((dipped || value))
}

# pause SECONDS: fails once the input has ended. A Raspberry Pi's alarm shows a dip for only two seconds.
pause() {
    local left step=$1
    [[ ! $alarm ]] || step=1
    for ((left = $1; left > 0; left -= step)); do
        read -r -t "$step"
        (($? > 128)) || return 1
        [[ ! $alarm ]] || watch_alarm || true
    done
}

sample() {
    local IFS='|' path value lines out=sample
    read -r value <proc/uptime && out+=$'\t'"uptime|$value"
    read -r value <proc/stat && out+=$'\t'"cpu|$value"
    read -r value <proc/loadavg && out+=$'\t'"load|$value"
    mapfile -t -n 22 lines <proc/meminfo && out+=$'\t'"memory|${lines[*]}"
    mapfile -t -s 2 -n 32 lines <proc/net/dev && out+=$'\t'"net|${lines[*]}"
    for path in "${!sensors[@]}"; do
        read -r value <"$path" && out+=$'\t'"${sensors[$path]}|$value"
    done
    [[ $alarm ]] && watch_alarm && out+=$'\t'"undervoltage|$dipped"
    if [[ -w . ]]; then out+=$'\treadonly|0'; else out+=$'\treadonly|1'; fi
    [[ -e run/scmt-tree ]] && send_up_the_tree "$out" || echo "$out"
    dipped=0
}

# send_up_the_tree SAMPLE: see tree.sh. It sends only a sign of life, and fails, for a sample that is too long.
# It does the same after a dip in the supply, which may have stopped the parent.
send_up_the_tree() {
    local tag fields=${1#sample} status
    ((${#fields} < 4000 && !dipped)) || fields=''
    read -r tag <run/scmt-tree/tag || return
    trap '' PIPE
    # The first opening keeps the second from waiting for a relay that has gone.
    # shellcheck disable=SC2094
    echo $'sample\t'"$tag$fields"$'\t.' 3<>run/scmt-tree/in >run/scmt-tree/in 3<&- && [[ $fields ]]
    status=$?
    trap - PIPE
    return $status
}

# What no file in /proc or /sys tells.
once_a_minute() {
    if command -v vcgencmd >/dev/null; then
        printf 'firmware\t%s\n' "$(timeout 5 vcgencmd get_throttled)"
    fi
    [[ ! $probe ]] || printf 'probe\t%s\n' "$(eval "$probe")"
    exec stat --file-system --printf 'space\t%S %b %f %a\n' .
}

own_metrics() {
    local said interpreter=()
    # Where the folder is mounted noexec.
    [[ -x $scripts/$1 ]] || read -r -a interpreter < <(sed -n '1s/^#!//p' "$scripts/$1")
    said=$(timeout --kill-after 2 "${limits[$1]}" "${interpreter[@]}" "$scripts/$1" | head -c 3000)
    printf 'own\t%s\n' "${said//[$'\r\n']/|}"
}

# Only a master with a replicated /cluster has this file.
shared_metrics() {
    local said
    [[ -e run/scmt-shared/metrics ]] || return 0
    read -r -d '' said <run/scmt-shared/metrics
    printf 'own\t%s\n' "${said//$'\n'/|}"
}

# in_background SLOT COMMAND...: unless the last one of that slot is still running.
in_background() {
    [[ ${workers[$1]-} ]] && kill -0 "${workers[$1]}" && return
    "${@:2}" </dev/null &
    workers[$1]=$!
}

exec 2>/dev/null
scripts=$PWD/var/lib/scmt/metrics.d
read -r -d '' count
[[ ! -e $scripts ]] || rm -rf "$scripts"
for ((slot = 1; slot <= count; slot++)); do
    read -r -d '' "limits[slot]"
    IFS= read -r -d '' text
    install -D -m 700 /dev/stdin "$scripts/$slot" <<<"$text"
done

for ((round = 0; ; round++)); do
    if ((round % 12 == 0)); then
        find_sensors
        in_background 0 once_a_minute
    fi
    sample
    shared_metrics
    for ((slot = 1; slot <= count; slot++)); do
        in_background "$slot" own_metrics "$slot"
    done
    # Rates need two samples, so the second comes soon.
    pause $((round ? 5 : 1)) || exit 0
done
