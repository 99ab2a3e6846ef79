#!/usr/bin/env bats
# MPICH beside Open MPI. The tests run in order.
# shellcheck disable=SC2088
# bats file_tags=slow

load ../helpers
load ../mpi

setup_file() {
    fresh_cluster 2
    scmt install-plugin mpich openmpi
    copy_programs
}

@test "each flavour builds and runs with its own library" {
    for flavour in mpich openmpi; do
        as mpiuser "~/$flavour-compile hello.c -o hello-$flavour"
        runs_on "$flavour" node-1 node-2
    done
    [[ $(on node-1 ldd /cluster/home/mpiuser/hello-mpich) == *libmpich* ]]
    said=$(on node-1 ldd /cluster/home/mpiuser/hello-openmpi)
    [[ $said != *libmpich* ]]
}

@test "a Fortran program runs with OpenMP threads in its ranks" {
    runs_hybrid mpich
}

@test "a new board takes part, and runs on three nodes always end" {
    lab power-on board-3
    settle 3
    runs_on mpich node-1 node-2 node-3
    for _ in {1..8}; do
        [[ $(as mpiuser 'set -o pipefail; timeout 60 ~/mpich-run -n 3 hello-mpich | cut -d " " -f 6 | sort | xargs && echo ended') == \
            $'node-1 node-2 node-3\nended' ]]
    done
}

@test "an interface that leads nowhere is not used" {
    for id in 1 2 3; do
        on "node-$id" sh -c 'ip link add docker0 type veth peer name other && ip link set other up &&
            ip address add 172.17.0.1/16 dev docker0 && ip link set docker0 up'
    done
    runs_on mpich node-1 node-2 node-3
    runs_on openmpi node-1 node-2 node-3
}

@test "a user needs no Slurm, and keeps off that interface too" {
    scmt user add ada
    for flavour in mpich openmpi; do
        as ada "~mpiuser/$flavour-compile /cluster/home/mpiuser/hello.c -o hello"
        [[ $(as ada "timeout 120 ~mpiuser/$flavour-run -n 3 ./hello" | cut -d ' ' -f 6 | sort | xargs) == 'node-1 node-2 node-3' ]]
    done
}

@test "the work goes on without a board whose cable is pulled" {
    runs_without_a_cable mpich
}

@test "with master.compute the master takes ranks too" {
    put master /etc/scmt/conf.d/compute.yaml <<<'master: {compute: true}'
    on master systemctl restart scmtd
    settle 3
    runs_on mpich node-1 node-2 node-3 workstation
    runs_on openmpi node-1 node-2 node-3 workstation
}

@test "uninstalling one flavour leaves nothing of it running, and the other working" {
    as mpiuser 'setsid -f ~/mpich-run sleep 600 &>/dev/null'
    eventually 30 on node-3 pgrep -u mpiuser -x sleep
    scmt uninstall-plugin --yes mpich
    for host in master node-{1,2,3}; do
        eventually 10 on "$host" sh -c '! pgrep -u mpiuser "sleep|hydra|mpirun"'
    done
    runs_on openmpi node-1 node-2 node-3 workstation
}
