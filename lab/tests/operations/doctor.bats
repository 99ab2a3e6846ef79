#!/usr/bin/env bats
# Each fault is staged, found and mended.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers

setup_file() {
    fresh_cluster 2
}

# finds HOST CHECK TEXT: among that host's findings.
finds() {
    local said
    said=$(scmt doctor "$1" --json) && return 1
    echo "$said"
    jq -e --arg check "$2" --arg text "$3" 'any(.check == $check and (.problem | contains($text)) and .fix != "")' <<<"$said"
}

@test "stock boards give no finding, and a password that anyone can guess is one" {
    run -0 scmt doctor
    on node-1 chpasswd <<<odroid:odroid
    finds node-1 factory-password 'Anyone can guess the password of odroid.'
    on node-1 chpasswd <<<odroid:something-else
    run -0 scmt doctor
}

@test "a second DHCP server" {
    put node-2 /etc/systemd/network/80-eth0.network.d/server.conf <<<$'[Network]\nAddress=10.46.9.1/24\nDHCPServer=yes'
    on node-2 networkctl reload
    eventually 30 finds master second-dhcp-server 'Another DHCP server, 10.46.'
    on node-2 sh -c 'rm -r /etc/systemd/network/80-eth0.network.d; networkctl reload'
    settle 2
}

@test "a hook that is not called, and a service that has stopped" {
    on master sed -i /dhcpd-hooks/d /etc/dhcp/scmt.conf
    on master systemctl stop scmt-dns
    run -1 scmt doctor master
    [[ $output == *'scmt-dns.service is not running'*'does not call'*'retry master --all-steps'* ]]
    scmt retry master --all-steps
    scmt doctor master
}

@test "under-voltage now and in the past are told apart" {
    put node-1 /usr/local/bin/vcgencmd 755 <<<$'#!/bin/sh\necho throttled=0x40001'
    run -1 scmt doctor node-1
    [[ $output == *'Under-voltage is in effect now.'*'power supply'*'Throttling has occurred since the boot'* ]]
    on node-1 rm /usr/local/bin/vcgencmd
}

@test "a full /var/log" {
    on node-1 sh -c 'mount -t tmpfs -o size=50m tmpfs /var/log && head -c 48M /dev/zero >/var/log/big'
    finds node-1 disk '/var/log has 2 MB left'
    on node-1 umount /var/log
}

@test "a card gone read-only is the node's error, and installs skip it" {
    on node-1 sh -c 'mount --bind /var/lib/scmt /var/lib/scmt && mount -o remount,bind,ro /var/lib/scmt'
    finds node-1 set-up 'is not writable'
    step plugins/mark/device.init.d/10-mark.sh 'touch /root/mark'
    run -1 scmt install-plugin mark
    [[ $output == *'node-1: It was skipped'* ]]
    on node-2 test -e /root/mark
    on node-1 umount /var/lib/scmt
    scmt retry node-1
    on node-1 test -e /root/mark
}

@test "an install that will not fit is refused before it starts" {
    put node-2 /usr/local/bin/df 755 <<<$'#!/bin/sh\necho Avail; echo 60'
    step plugins/big/device.init.d/10-install.sh 'source "$SCMT_LIB"; install_packages gfortran'
    run -1 scmt install-plugin big --on node-2
    [[ $output =~ needs\ about\ [1-9][0-9][0-9]\ MB,\ and\ node-2\ has\ 60\ MB ]]
    on node-2 rm /usr/local/bin/df
    scmt uninstall-plugin big
}

@test "a user who listens on the daemon's port gets no token" {
    on master sh -c 'useradd --uid 20999 student && systemctl stop scmtd'
    on master systemd-run --unit squatter --uid student systemd-socket-activate --listen 127.0.0.1:7268 --accept --inetd tee /tmp/heard
    eventually 10 on master sh -c 'ss -Hltn sport = :7268 | grep .'
    run ! scmt nodes
    [[ $output == *'user with id 20999'* ]]
    on master sh -c 'test ! -s /tmp/heard && systemctl stop squatter && userdel --force student && systemctl start scmtd'
    settle 2
}

@test "no user can read the settings, which may hold passwords" {
    put master /etc/scmt/conf.d/mail.yaml 644 <<<'smtp: {password: hush}'
    run -1 on master runuser -u nobody -- cat /etc/scmt/conf.d/mail.yaml /etc/scmt/scmt.yaml
    [[ $(grep -c 'Permission denied' <<<"$output") == 2 ]]
}

@test "pulled cables" {
    lab unplug master
    finds master cable 'eth1 has no link'
    eventually 30 finds node-1 cable 'does not answer'
    lab plug master
    settle 2
}
