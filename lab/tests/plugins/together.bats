#!/usr/bin/env bats
# All five plugins on one cluster, whose master works as a node too.
# shellcheck disable=SC2088
# bats file_tags=slow

load ../helpers
load ../mpi

setup_file() {
    "$LAB/hadoop-archive" "$BATS_FILE_TMPDIR/hadoop.tar.gz"
    fresh_master
    put master /root/hadoop.tar.gz <"$BATS_FILE_TMPDIR/hadoop.tar.gz"
    put master /etc/scmt/conf.d/compute.yaml <<<'master: {compute: true}'
    scmt init --interface eth1
    add_boards 1
}

shows() {
    [[ $(on master curl --fail --silent "http://10.46.1.1/$1") == *node-1* ]]
}

@test "all five install with one command, and each does its work" {
    scmt install-plugin ganglia munin openmpi mpich hadoop --set archive=/root/hadoop.tar.gz
    copy_programs
    for flavour in openmpi mpich; do
        as mpiuser "~/$flavour-compile hello.c -o hello-$flavour"
        runs_on "$flavour" node-1 workstation
    done
    [[ $(as hduser 'hdfs dfsadmin -report -live') == *'Live datanodes (2)'* ]]
    [[ $(as hduser 'echo stored | hdfs dfs -put - file && hdfs dfs -cat file') == stored ]]
    eventually 180 shows munin/
    eventually 180 shows 'ganglia/?c=scmt'
}

@test "when the master stops computing, its own half of each plugin goes on" {
    on master rm /etc/scmt/conf.d/compute.yaml
    on master systemctl restart scmtd
    settle 1
    [[ $(scmt plugins --json | jq -c 'map(select(.name | IN("ganglia", "munin", "web", "openmpi", "mpich", "mpi", "hadoop")) | [.state, .ready]) | unique') == '[["installed",1]]' ]]
    runs_on openmpi node-1
    [[ $(as hduser 'hdfs dfs -cat file') == stored ]]
    shows munin/
}

@test "all uninstall with one command, and nothing of them runs" {
    scmt uninstall-plugin ganglia munin openmpi mpich hadoop mpi web
    for host in master node-1; do
        run -1 on "$host" pgrep --list-full --full 'gmond|gmetad|munin|lighttpd|hadoop'
    done
}
