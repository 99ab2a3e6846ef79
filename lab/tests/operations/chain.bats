#!/usr/bin/env bats
# Copies that flow from node to node.
# bats file_tags=slow
# shellcheck disable=SC2016
load ../helpers

setup_file() {
    fresh_cluster 4
    # A virtual cable reports 10 Gbit/s.
    on master sh -c 'echo 100 >/run/speed && mount --bind /run/speed /sys/class/net/eth1/speed'
    on master sh -c 'head -c 20000000 /dev/urandom >/var/tmp/payload'
}

sent_megabytes() {
    echo $(($(on master cat /sys/class/net/eth1/statistics/tx_bytes) / 1000000))
}

# arrived NODES PATH
arrived() {
    scmt exec -w "$1" -- "sha256sum <$2 | grep -q $(on master sha256sum /var/tmp/payload | cut -d ' ' -f 1)"
}

nothing_is_left() {
    scmt exec -- '! grep scmt-relay /var/lib/scmt/login/.ssh/authorized_keys && ! compgen -G "/run/scmt-relay-*" && ! pgrep -x ssh'
}

slow_down() {
    lab beside master tc qdisc replace dev eth1 root tbf rate 20mbit burst 64kb latency 100ms
}

@test "a user's large copy leaves the master once, with the user's rights" {
    scmt user add ada
    before=$(sent_megabytes)
    as ada 'scmt copy /var/tmp/payload /var/tmp/by-ada'
    (($(sent_megabytes) - before < 30))
    arrived @all /var/tmp/by-ada
    [[ $(scmt exec -N -- stat -c %U /var/tmp/by-ada | sort -u) == ada ]]
    nothing_is_left
    run -1 as ada 'scmt copy /var/tmp/payload /etc/'
    [[ $output == *'node-4: Cannot write in /etc/'* ]]
    nothing_is_left
}

@test "a plugin's large file goes to one node first, and then through a chain" {
    step plugins/big/device.init.d/10-copy.sh 'cp "$SCMT_DIR/payload" /var/tmp/by-plugin'
    on master cp /var/tmp/payload /etc/scmt/plugins/big/
    before=$(sent_megabytes)
    scmt install-plugin big
    (($(sent_megabytes) - before < 50))
    arrived @all /var/tmp/by-plugin
    nothing_is_left
}

@test "a daemon that restarts during a copy replaces nothing, and leaves no key" {
    slow_down
    scmt copy /var/tmp/payload /var/tmp/cut-short &>/dev/null 3>&- &
    eventually 20 on node-4 sh -c 'test -s /var/tmp/.scmt-copy.*/payload'
    on master systemctl restart scmtd
    wait $! || true
    settle 4
    eventually 30 nothing_is_left
    scmt exec -- test ! -e /var/tmp/cut-short
}

@test "a pulled cable in the middle of the chain costs only that node" {
    slow_down
    board=$(board_of node-2)
    (eventually 20 on node-4 sh -c 'test -s /var/tmp/.scmt-copy.*/payload' && lab unplug "$board") 3>&- &
    run -1 scmt copy /var/tmp/payload /var/tmp/past-a-gap
    [[ $output == *'scmt: node-2: '*'to node-[1,3-4]'* ]]
    arrived 'node-[1,3-4]' /var/tmp/past-a-gap
}
