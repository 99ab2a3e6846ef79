#!/usr/bin/env bats
# Stock boards become nodes. The tests run in order.

load ../helpers

setup_file() {
    fresh_cluster 2
}

@test "each board has its name, its fixed address and an identity of its own" {
    [[ $(scmt nodes --json | jq -r '.[] | "\(.id) \(.name) \(.ip) \(.phase) \(.health) \(.error)"' | xargs) == \
        '1 node-1 10.46.1.2 ready up null 2 node-2 10.46.1.3 ready up null' ]]
    [[ $(on node-2 hostname) == node-2 ]]
    [[ $(on node-2 ip -4 -o address show dev eth0 | awk '{ print $4 }') == 10.46.1.3/16 ]]
    [[ $(on node-2 getent ahostsv4 node-2) == '10.46.1.3 '* ]]
    for file in /etc/machine-id /etc/ssh/ssh_host_{ed25519,rsa}_key.pub; do
        differ "$(on node-1 cat "$file")" "$(on node-2 cat "$file")"
    done
    [[ $(events_of node-1) == 'enrolled connected' ]]
}

@test "nodes know each other, and reach the world through the master" {
    [[ $(on master getent hosts node-2) == '10.46.1.3 '* ]]
    on node-1 grep -x '10.46.1.3 node-2' /etc/hosts
    on node-1 bash -c ': </dev/tcp/mirror.lab/80'
    on master apt-get install --yes --no-install-recommends bind9-host sshpass
    [[ $(on master host -t A node-1 10.46.1.1) == *'has address 10.46.1.2'* ]]
}

@test "the master serves the time" {
    on node-1 grep -x NTP=10.46.1.1 /etc/systemd/timesyncd.conf.d/scmt.conf
    # An NTP request is 48 bytes, and so is its answer.
    [[ $(on node-1 bash -c 'exec 3<>/dev/udp/master/123; printf "\x23%047d" 0 >&3; timeout 5 head -c 48 <&3 | wc -c') == 48 ]]
}

@test "the world cannot get in, even with a route" {
    on mirror ip route add 10.46.0.0/16 via 198.51.100.2
    cannot_connect mirror 10.46.1.2 22
    cannot_connect mirror 10.46.1.1 9999
    on mirror ip route delete 10.46.0.0/16
}

@test "a package is fetched once for all nodes" {
    for node in node-1 node-2; do
        on "$node" sh -c 'apt-get update && apt-get install --yes --no-install-recommends make'
    done
    [[ $(lab mirror-log | grep -c 'GET [^ ]*/make_') == 1 ]]
}

@test "the factory password opens no node, and each board has its own" {
    run ! on master sshpass -p odroid ssh odroid@node-1 hostname
    [[ $output == *'Permission denied'* ]]
    [[ $(scmt password node-1 | on master sshpass ssh odroid@node-1 hostname) == node-1 ]]
    opens node-2 scmt "$(scmt password node-2)"
    differ "$(scmt password node-1)" "$(scmt password node-2)"
    run -2 as odroid 'scmt password node-1'
}

@test "a lease in dhcpd's spelling is the same board, and a bad one changes nothing" {
    before=$(scmt nodes --json)
    mac=$(node_field node-1 .mac)
    scmt register-device "0:1E:6:30:A:${mac: -1}" 10.46.1.2
    run -2 scmt register-device 00:1e:06:30 10.46.0.9
    run -2 scmt register-device 00:1e:06:30:0b:01 10.46.0.256
    run -2 scmt register-device 00:1e:06:30:0b:01 192.168.1.9
    [[ $output == *10.46.0.0/16* ]]
    [[ $(scmt nodes --json) == "$before" ]]
}

@test "a wrong MAC for a board's address takes no id" {
    scmt register-device 00:1e:06:30:0b:01 10.46.1.2
    eventually 30 node_is 00:1e:06:30:0b:01 .phase failed
    node_is 00:1e:06:30:0b:01 .id null
    node_is node-1 .health up
    scmt remove-device 00:1e:06:30:0b:01
}

@test "a board that no credential opens fails, and joins once the file is edited" {
    put master /etc/scmt/credentials.yaml 600 <<<$'- user: odroid\n  password: wrong-secret'
    sleep 3
    lab power-on board-3
    eventually 60 node_is "$(mac_of board-3)" .phase failed
    [[ $(node_field "$(mac_of board-3)" .error) == *credentials.yaml* ]]
    node_is "$(mac_of board-3)" .id null
    on board-3 chpasswd <<<'odroid:0123'
    put master /etc/scmt/credentials.yaml 600 <<<$'- user: odroid\r\n  password: 0123\r'
    scmt wait --nodes 3 --timeout 60
    finds_nothing on master journalctl --grep wrong-secret --quiet
    opens board-3 odroid 0123
}

@test "a removed board is ignored until it is approved" {
    board=$(board_of node-1)
    scmt remove-device node-1
    settle 2
    finds_nothing on master grep -w node-1 /etc/hosts /etc/dhcp/scmt.conf
    finds_nothing on node-2 grep -w node-1 /etc/hosts
    scmt register-device "$(mac_of "$board")" 10.46.1.2
    [[ $(scmt nodes --json | jq length) == 2 ]]
    scmt approve "$(mac_of "$board")"
    settle 3
    [[ $(board_of node-1) == "$board" ]]
}

@test "a board that carries the master's key needs no password" {
    put master /etc/scmt/credentials.yaml 600 <<<'- user: root'
    lab unplug board-3
    lab reflash board-3
    scmt key | put board-3 /root/.ssh/authorized_keys
    eventually 20 node_is node-3 .health down
    lab plug board-3
    settle 3
    [[ $(on board-3 hostname) == node-3 ]]
    [[ $(events_of node-3) == *'disconnected reflashed connected' ]]
    [[ $(on board-3 cat /root/.ssh/authorized_keys) == "$(scmt key)" ]]
}

@test "the classic dhcpd line works" {
    on master sed -i 's|execute("/usr/share/scmt/dhcpd-hooks/isc",|execute("/usr/bin/scmt", "register-device",|' /etc/dhcp/scmt.conf
    on master systemctl restart scmt-dhcpd
    lab power-on board-4
    eventually 30 scmt nodes "$(mac_of board-4)"
}
