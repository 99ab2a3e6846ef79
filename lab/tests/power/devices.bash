# shellcheck shell=bash
# Power devices on master-2, wired to the lab's power. While /cluster/power/off-N is there, board N has none.

DEVICES=198.51.100.3
POWER=${SCMT_LAB_DIR:-/var/cache/scmt-lab}/running/cluster/power

start_switch() {
    mkdir "$POWER"
    touch "$POWER"/{live,macs,more-macs,log}
    lab power-on master-2
    install_on master-2 snmpd python3
    put master-2 /root/switch.py <"$BATS_TEST_DIRNAME/../power/switch.py"
    put master-2 /root/snmpd.conf <<'END'
rwcommunity hush#hush
createUser admin SHA "auth pass-1" AES "privacy pass-2"
rwuser admin priv
pass_persist .1.3.6.1.2.1.105 /usr/bin/python3 /root/switch.py
pass_persist .1.3.6.1.2.1.17 /usr/bin/python3 /root/switch.py
pass_persist .1.3.6.1.2.1.2 /usr/bin/python3 /root/switch.py
pass_persist .1.3.6.1.2.1.31 /usr/bin/python3 /root/switch.py
END
    on master-2 systemd-run --quiet --unit switch snmpd -f -I -ifTable,ifXTable,interfaces,interface -C -c /root/snmpd.conf udp:1161
    follow_outlets &>/dev/null 3>&- &
    echo $! >"$BATS_FILE_TMPDIR/outlets"
}

stop_switch() {
    kill "$(<"$BATS_FILE_TMPDIR/outlets")"
}

# As with PoE, a board starts only when its power comes back. The MACs are those that the lab's bridge has learned.
follow_outlets() {
    local board was=()
    while sleep 0.5; do
        for board in 1 2 3; do
            if [[ -e $POWER/off-$board && ! ${was[board]-} ]]; then
                was[board]=off
                echo "off $board" >>"$POWER/log"
                lab power-off "board-$board" || true
            elif [[ ! -e $POWER/off-$board && ${was[board]-} ]]; then
                was[board]=''
                echo "on $board" >>"$POWER/log"
                lab power-on "board-$board" &
            fi
        done
        printf '%s\n' 1 2 3 8 | grep -vxFf <(find "$POWER" -name 'off-*' | sed 's/.*-//') >"$POWER/next"
        mv "$POWER/next" "$POWER/live"
        nsenter --target "$(<"$POWER/../../switch.pid")" --net bridge fdb show br cluster dynamic |
            awk '/ master cluster/ { print $1, $3 == "master" ? 8 : substr($3, 7) }' | grep ' [0-9]$' | cat - "$POWER/more-macs" >"$POWER/next"
        mv "$POWER/next" "$POWER/macs"
    done
}

# power_settings <YAML: what goes under "power".
power_settings() {
    { echo power: && sed 's/^/  /'; } | put master /etc/scmt/conf.d/power.yaml 600
    on master systemctl reload scmtd
}

# use_switch [SETTING...]
use_switch() {
    printf '%s\n' "devices: {shelf: {driver: snmp-poe, host: '$DEVICES:1161', community: 'hush#hush'}}" "$@" | power_settings
}

# switched TEXT: what the outlets have done since the last call.
switched() {
    local log
    sleep 1
    log=$(xargs <"$POWER/log")
    : >"$POWER/log"
    echo "$log"
    [[ $log == "$1" ]]
}

# power_is NODE JQ-TEST
power_is() {
    scmt power status --json "$1" | jq -e ".[0] | $2"
}
