#!/usr/bin/env bats
# The main job. The tests run in order.
# shellcheck disable=SC2088
# bats file_tags=slow

load ../helpers
load ../mpi

setup_file() {
    fresh_cluster 2
}

@test "a UID that is taken is named and left alone, and another can be set" {
    on node-2 useradd --uid 2001 ada
    run -1 scmt install-plugin openmpi
    [[ $output == *'node-2: '*'UID 2001, meant for mpiuser, belongs to ada'* ]]
    [[ $(on node-2 id -u ada) == 2001 ]]
    run -0 scmt install-plugin openmpi --set uid=2100
    [[ $output == *'~/openmpi-run'* ]]
    for host in master node-1 node-2; do
        [[ $(on "$host" id -u mpiuser) == 2100 ]]
    done
}

@test "a C program runs on every core of every member, with no MPI on the master" {
    copy_programs
    as mpiuser '~/openmpi-compile hello.c -o hello-openmpi'
    runs_on openmpi node-1 node-2
    on master test ! -e /usr/bin/mpirun
}

@test "a Fortran program runs with OpenMP threads in its ranks" {
    runs_hybrid openmpi
}

@test "mpiuser gets from node to node with no question asked" {
    [[ $(as mpiuser 'ssh -o BatchMode=yes node-1 ssh -o BatchMode=yes node-2 hostname') == node-2 ]]
}

@test "a file that the nodes cannot see is named" {
    run -2 as mpiuser 'cp hello.c /tmp && ~/openmpi-compile /tmp/hello.c -o hello'
    [[ $output == *'the nodes cannot see /tmp/hello.c'* ]]
}

@test "a new board takes part, and each package was fetched once" {
    lab power-on board-3
    settle 3
    runs_on openmpi node-1 node-2 node-3
    [[ $(lab mirror-log | grep -c 'GET [^ ]*/libopenmpi-dev_') == 1 ]]
}

@test "a member of another architecture is named, and left out" {
    as mpiuser 'cd .mpi/openmpi/platforms && cp node-3 ~/platform && sed -i "s/^[a-z0-9]*/armhf/" node-3'
    run -0 as mpiuser '~/openmpi-run -n 3 ./hello-openmpi'
    [[ $output == *'leaving out node-3 (armhf'* && $output != *'on node-3'* ]]
    as mpiuser 'mv platform .mpi/openmpi/platforms/node-3'
}

@test "the work goes on without a board whose cable is pulled" {
    runs_without_a_cable openmpi
}

@test "uninstalling ends running ranks, and keeps people's files" {
    as mpiuser 'setsid -f ~/openmpi-run sleep 600 &>/dev/null'
    eventually 30 on node-3 pgrep -u mpiuser -x sleep
    run -2 scmt install-plugin openmpi --on 'node-[1-2]'
    [[ $output == *'This ends an MPI run of mpiuser'*--yes* ]]
    scmt group add ranks 'node-[1-3]'
    scmt install-plugin openmpi --on @ranks
    run -2 scmt group remove ranks node-3
    [[ $output == *'This ends an MPI run of mpiuser'* ]]
    run -2 scmt apply - <<<'groups: {ranks: node-1}'
    [[ $output == *'This ends an MPI run of mpiuser'* ]]
    on node-3 pgrep -u mpiuser -x sleep
    scmt group remove --yes ranks node-3
    eventually 60 on node-3 test ! -e /usr/bin/mpirun.openmpi
    as mpiuser 'setsid -f ~/openmpi-run sleep 600 &>/dev/null'
    eventually 30 on node-2 pgrep -u mpiuser -x sleep
    run -2 scmt uninstall-plugin openmpi
    [[ $output == *'This ends an MPI run of mpiuser'* ]]
    scmt uninstall-plugin --yes openmpi
    for node in node-{1,2,3}; do
        eventually 10 on "$node" sh -c '! pgrep -u mpiuser'
        on "$node" test ! -e /usr/bin/mpirun.openmpi
    done
    as mpiuser 'test -e hello.c -a ! -e openmpi-run'
}
