#!/usr/bin/env bats
# The master on Debian 13 under NetworkManager, with that release's Java and MariaDB. The tests run in order.
# shellcheck disable=SC2016,SC2088
# bats file_tags=slow

load ../helpers
load ../mpi

setup_file() {
    LAB_MASTER=master-13 fresh_master
    use_mariadb
    put master /etc/scmt/credentials.yaml 600 <<<$'- {user: ubuntu, password: ubuntu}'
    lab flash board-1 debian-13
    # This one's sshd gets its socket from systemd, as on Ubuntu.
    wants=$(lab flash board-2 debian-13)/etc/systemd/system/sockets.target.wants
    mkdir -p "$wants"
    ln -s /usr/lib/systemd/system/ssh.socket "$wants/"
}

@test "init passes while the switch is still off, and boards join afterwards" {
    lab unplug master
    scmt init --interface eth1
    lab plug master
    add_boards 2
    [[ $(on master nmcli -g GENERAL.CONNECTION device show eth1) == scmt ]]
}

@test "after a power cut that brings the boards up first, the cluster is whole" {
    lab power-off master board-1 board-2
    lab power-on board-1 board-2
    lab power-on master
    eventually 90 scmt nodes
    settle 2
    holds master /proc/sys/net/ipv4/ip_forward 1
    eventually 30 on node-1 bash -c ': </dev/tcp/mirror.lab/80'
    said=$(events_of node-1)
    [[ $said != *reflashed* ]]
}

@test "Ganglia is refused, with the packages named" {
    run -2 scmt install-plugin ganglia
    [[ $output == *trixie*gmetad* ]]
}

@test "Open MPI 5 runs" {
    scmt install-plugin openmpi
    copy_programs
    as mpiuser '~/openmpi-compile hello.c -o hello-openmpi'
    runs_on openmpi node-1 node-2
}

@test "MPICH runs" {
    scmt install-plugin mpich
    as mpiuser '~/mpich-compile hello.c -o hello-mpich'
    runs_on mpich node-1 node-2
}

@test "Slurm 24.11 runs jobs, in turns and within limits, and accounts for them" {
    scmt install-plugin slurm
    scmt user add ada
    [[ $(as ada 'timeout 120 scmt submit --follow --tasks $((2 * $(nproc))) -- srun hostname' | sort -u | xargs) == 'node-1 node-2' ]]
    for flavour in openmpi mpich; do
        [[ $(as ada "timeout 120 srun --nodes 2 ~mpiuser/hello-$flavour" | grep -c 'of 2 on') == 2 ]]
    done
    scmt queue set default --max-cores 1
    eventually 10 on master test -e /run/scmtd/jobs-take-turns
    [[ $(as ada 'timeout 60 srun whoami' 2>/dev/null) == ada ]]
    run -1 as ada 'timeout 120 scmt submit --follow --mem 30 -- perl -e "\$x = 1 x 2e8; sleep 60"'
    [[ $output == *'memory limit of 30 MiB'* ]]
    scmt usage --json | jq -e '.[] | select(.user == "ada") | .jobs == 5'
    [[ $(on master sacct --allusers --noheader --format jobname%20) == *scmt-job-1* ]]
    scmt uninstall-plugin slurm
}

@test "Kea of this release serves a new board" {
    put master /etc/scmt/conf.d/dhcp.yaml <<<'dhcp: {server: kea}'
    scmt install-plugin openmpi mpich mpi --on node-1,node-2
    scmt init --interface eth1
    lab flash board-3 debian-13
    add_boards 3
}
