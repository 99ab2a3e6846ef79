#!/usr/bin/env bats
# Uses once each feature whose own tests are tagged slow. The tests run in order.
# shellcheck disable=SC2016,SC2088
load ../helpers

setup_file() {
    fresh_cluster 2
}

page() {
    on master curl --fail --silent "http://10.46.1.1$1"
}

@test "a user compiles and runs a program with each MPI" {
    scmt user add ada
    scmt install-plugin openmpi mpich
    for mpi in openmpi mpich; do
        [[ $(as mpiuser "cp /usr/share/scmt/examples/hello.c . && ~/$mpi-compile hello.c -o hello && timeout 120 ~/$mpi-run -n 2 ./hello") == *'rank 1 of 2'* ]]
    done
    [[ $(as ada 'scmt exec -w node-2 whoami') == 'node-2: ada' ]]
    scmt install-plugin hpl --set memory=1M
    scmt benchmark --hpl | grep passed
    scmt uninstall-plugin hpl openmpi mpich mpi
}

@test "Munin, Ganglia and HAProxy serve" {
    scmt install-plugin munin ganglia haproxy
    eventually 120 page /munin/
    eventually 60 page /ganglia/
    on master grep node-2 /etc/scmt-haproxy/haproxy.cfg
    on master bash -c ': </dev/tcp/127.0.0.1/8080'
    scmt uninstall-plugin munin ganglia haproxy web
}

@test "metrics reach top, the node query and Prometheus, and other tools get an inventory" {
    eventually 20 metric_is node-1 memory '. > 0'
    [[ $(scmt query <<<'<Envelope><Body><Request action="Query"><Object>Node</Object></Request></Body></Envelope>') == *node-2* ]]
    on master sh -c 'sed "s/^/Authorization: Bearer /" /var/lib/scmt/tokens/admin | curl --silent --header @- localhost:7269/metrics' | grep 'scmt_node_up{node="node-1"} 1'
    scmt inventory --format ssh_config | grep node-2
}

@test "the network is drawn, and a source adds a node" {
    scmt network | grep 'node-2 .* ok'
    step event.d/master.sources.d/lab.sh 'echo big up 64 12'
    listed() { scmt nodes | grep lab/big; }
    eventually 30 listed
    on master rm /etc/scmt/event.d/master.sources.d/lab.sh
    eventually 30 finds_nothing listed
}

@test "doctor writes a report, a benchmark measures a board, and a card is prepared" {
    run scmt doctor --report /root/report.tar.gz
    on master tar -tzf /root/report.tar.gz | grep node-1/steps.txt
    scmt benchmark node-1 | grep node-1
    on master sh -ec 'mkdir -p /media/bootfs && cd /media/bootfs && touch config.txt && echo root=PARTUUID=1 >cmdline.txt'
    scmt prepare-card /media/bootfs
    on master grep systemd.run /media/bootfs/cmdline.txt
}

@test "a policy and a silence follow their node to a new MAC and a new name" {
    put master /root/office.policy <<<'busyload 500'
    scmt policy set node-1 /root/office.policy
    scmt alerts silence hot --on node-1
    board=$(board_of node-1)
    lab power-off "$board"
    lab copy-card "$board" board-3
    lab power-on board-3
    eventually 90 node_is node-1 .mac "$(mac_of board-3)"
    settle 2
    scmt renumber node-1 7
    scmt policy --json | jq -e 'map(.node) == ["node-7"]'
    scmt alerts rules --json | jq -e '.[0].silences | map(.nodes) == ["node-7"]'
}

@test "a node is rebooted and removed, and a backup brings back what was there" {
    scmt reboot node-7
    scmt remove-device node-7
    scmt group add rack node-2
    scmt backup /root/backup.tar.gz
    scmt group remove rack
    scmt restore --force /root/backup.tar.gz
    settle 1
    scmt nodes --json | jq -e 'map([.name, .groups]) == [["node-2", ["rack"]]]'
}

@test "another master observes this one, over TLS" {
    put master /etc/scmt/conf.d/more.yaml <<<'{remote: {address: 0.0.0.0}, log: {level: debug}}'
    on master systemctl restart scmtd
    lab power-on master-2
    lab install master-2
    put master-2 /etc/systemd/network/50-eth1.network <<<$'[Match]\nName=eth1\n[Network]\nAddress=192.168.7.2/24'
    on master-2 sh -ec 'networkctl reload; /usr/lib/systemd/systemd-networkd-wait-online --interface eth1'
    put master-2 /etc/scmt/conf.d/own.yaml <<<'{cluster: {name: top}, dhcp: {server: external}}'
    on master-2 scmt init --interface eth1
    scmt token create --role viewer --name top | on master-2 scmt cluster add room 198.51.100.2
    on master-2 scmt nodes | grep room/node-2
    on master journalctl --unit scmtd --grep 'DEBUG top calls observe'
}
