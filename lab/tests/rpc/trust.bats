#!/usr/bin/env bats
# Tokens, remote use, floods, and leaving. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers

setup_file() {
    fresh_master
    on master cp /etc/hosts /root/hosts-before
    put master /etc/scmt/conf.d/remote.yaml <<<'remote: {address: 198.51.100.2}'
    scmt init --interface eth1
    add_boards 1
}

with() {
    on master env "SCMT_TOKEN=$1" scmt "${@:2}"
}

@test "a viewer sees and changes nothing, and an admin's commands carry their name" {
    viewer=$(scmt token create --role viewer)
    admin=$(scmt token create --role admin --name ada)
    scmt new-plugin greeter
    with "$viewer" nodes
    run -2 with "$viewer" install-plugin greeter
    run -2 with "$viewer" token create --role admin
    run -2 with "$viewer" register-device 00:1e:06:30:0b:01 10.46.0.9
    with "$admin" install-plugin greeter --set greeting=hush
    said=$(with "$viewer" plugins greeter)
    [[ $said != *hush* ]]
    with "$admin" token create --role viewer --name wall
    with "$admin" token revoke wall
    run -0 jq -r '.[] | select(.actor == "ada").message' <<<"$(scmt events --json)"
    [[ ${lines[*]} == 'install-plugin greeter --set greeting=... token create --role viewer --name wall token revoke wall' ]]
    finds_nothing on master grep -rqF "$admin" /var/lib/scmt /var/log
}

@test "a token in a user's home works until it is revoked" {
    scmt token create --role user --name bob | as odroid 'mkdir -p .config/scmt && cat >.config/scmt/token'
    as odroid 'scmt nodes'
    on master systemctl restart scmtd
    [[ $(scmt token list) == *ada*admin*bob*user*viewer-1* ]]
    scmt token revoke bob
    run -2 as odroid 'scmt nodes'
}

@test "remote use is TLS, to the pinned certificate alone" {
    remote=(env SCMT_HOST=198.51.100.2 "SCMT_TOKEN=$(scmt token create --role viewer)")
    [[ $(on master "${remote[@]}" "SCMT_CERTIFICATE=$(scmt certificate)" scmt nodes) == *node-1* ]]
    run -2 on master "${remote[@]}" SCMT_CERTIFICATE=00 scmt nodes
    [[ $output == *'not the pinned one'* ]]
    said=$(on mirror bash -ec 'exec 3<>/dev/tcp/198.51.100.2/7267; echo "{\"version\":1}" >&3; timeout 5 cat <&3 | tr -cd a-z')
    [[ $said != *error* ]]
    cannot_connect mirror 198.51.100.2 7268
}

@test "endless and binary output from a step stays bounded text" {
    step plugins/noisy/device.init.d/10-noise.sh $'# time-limit: 2\nprintf "\\033]0;title\\a"; cat /dev/urandom'
    run -1 scmt install-plugin noisy
    [[ $output != *$'\033'* && ${#output} -lt 5000 ]]
    scmt uninstall-plugin noisy
}

@test "huge packets, 1,000 idle connections and 10,000 registrations leave it answering" {
    put master /root/flood.pl <"$BATS_TEST_DIRNAME/flood.pl"
    on master prlimit --nofile=4096 timeout 300 perl /root/flood.pl
    lab power-on board-2
    settle 2
    echo "# scmtd's peak after the flood:$(on master grep VmHWM "/proc/$(daemon_pid)/status" | cut -d : -f 2)" >&3
    [[ $(on master systemctl show --value --property NRestarts scmtd) == 0 ]]
}

@test "removing the package stops its services, and installing it again brings the cluster back" {
    on master apt-get remove --yes scmt
    on master test ! -e /etc/greeter.members -a ! -e /etc/dhcp/scmt.conf
    lab install
    scmt init --interface eth1
    settle 2
    holds master /etc/greeter.members 'node-1 node-2'
}

@test "purging gives the master back as it was, and keeps the homes" {
    put master /cluster/home/ada/thesis.txt <<<'years of work'
    on master apt-get purge --yes scmt
    on master cmp /etc/hosts /root/hosts-before
    run on master sh -c 'grep -rls SCMT /etc --exclude-dir=scmt --exclude=lab.gpg; find /etc /usr /var/lib /var/cache /var/spool -iname "*scmt*" ! -path /etc/scmt ! -path /var/lib/scmt'
    [[ $output == '' ]]
    [[ $(on master find /var/lib/scmt -type f -size +0) == /var/lib/scmt/keys/recovery ]]
    run on master sh -c 'ss -Hlntup | grep -vE "systemd-resolve|sshd"'
    [[ $output == '' ]]
    [[ $(on master nft list tables)$(on master ip -4 -o address show dev eth1) == '' ]]
    holds master /proc/sys/net/ipv4/ip_forward 0
    holds master /cluster/home/ada/thesis.txt 'years of work'
}
