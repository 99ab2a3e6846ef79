#!/usr/bin/env bats
# Masters that are not a plain Debian. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers

serves_its_node() {
    eventually 60 scmt nodes
    settle 1
    eventually 30 on board-1 bash -c ': </dev/tcp/mirror.lab/80'
    install_on board-1 bind9-host
    [[ $(on board-1 host -t A node-1 10.46.1.1) == *'has address 10.46.1.2'* ]]
    [[ $(on master getent hosts node-1) == '10.46.1.2 '* ]]
    [[ $(on master ip -4 -o address show dev eth1 | awk '{ print $4 }') == 10.46.1.1/16 ]]
    said=$(on master ip -4 route show default)
    [[ $said != *eth1* ]]
    scmt doctor
}

# works_as KIND: before and after a power cut.
works_as() {
    LAB_MASTER=$1 fresh_cluster 1
    serves_its_node
    lab power-off master
    lab power-on master
    serves_its_node
}

@test "a master under netplan, with ufw and Docker and no ISC dhcpd" {
    works_as master-like-ubuntu
    [[ $(on master systemctl show --value --property ExecStart scmt-dhcpd) == *dnsmasq* ]]
    [[ $(on master ufw status) == 'Status: active'* ]]
    on master systemctl is-active docker
}

forwarded_from_uplink() {
    on master nft list chain inet probe after | grep -oP 'packets \K[0-9]+'
}

@test "without ufw, it still is no router for its neighbours" {
    on master ufw disable
    on master iptables --policy FORWARD ACCEPT
    on master nft --file - <<<'table inet probe { chain after { type filter hook forward priority 100; iifname eth0 counter; }; }'
    on mirror sh -c 'ip route add 172.17.0.0/16 via 198.51.100.2; bash -c "echo >/dev/udp/172.17.0.2/9"'
    [[ $(forwarded_from_uplink) == 0 ]]
    on board-1 bash -c ': </dev/tcp/mirror.lab/80'
    said=$(forwarded_from_uplink)
    [[ $said != 0 ]]
}

@test "doctor names what a firewall of the admin's own keeps from the nodes" {
    on master nft --file - <<<'table inet own {
        chain input { type filter hook input priority 0; iifname eth1 tcp dport 9999 drop; }
        chain forward { type filter hook forward priority 0; policy drop; }
    }'
    on master systemctl restart scmt-gateway
    on board-1 bash -c 'for port in {1..20}; do echo >/dev/udp/198.51.100.1/$port; done'
    run -1 scmt doctor
    [[ $output == *'A firewall drops all that the nodes send'*'node-1: It cannot reach these ports of the master: 9999'* ]]
}

@test "removing the package takes its rules out of ufw and iptables" {
    on master apt-get remove --yes scmt
    said=$(on master ufw show added && on master iptables --list-rules FORWARD)
    [[ $said != *eth1* ]]
}

@test "a master under dhcpcd and cloud-init, whose own DNS server has port 53" {
    works_as master-like-raspberry-pi
    eventually 60 on master test -e /run/cloud-init/result.json
    on master grep -x '10.46.1.2 node-1' /etc/hosts
    on master systemctl is-active dnsmasq
    [[ $(on board-1 getent hosts pi.hole) == '198.51.100.2 '* ]]
}

@test "a master under ifupdown, which gets its port back with the package's removal" {
    works_as master-like-armbian
    on master apt-get remove --yes scmt
    [[ $(on master grep -e 'iface eth1' -e SCMT /etc/network/interfaces) == 'iface eth1 inet dhcp' ]]
}
