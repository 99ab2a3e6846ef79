#!/usr/bin/env bats
# What containers cannot show: arm64, NFS, a clock, a partition and a real boot. The tests run in order.
# shellcheck disable=SC2016,SC2088

load helpers
load ../jobs

setup_file() {
    LAB_ARCHITECTURE=arm64 vm up master board
}

teardown_file() {
    vm down
}

@test "the stock board is arm64, years behind, and uses a quarter of its disk" {
    [[ $(on board uname -m) == aarch64 ]]
    (($(board_lag) > 3 * 365 * 86400))
    [[ $(board_megabytes /dev/vda) == 8192 && $(board_megabytes /dev/vda1) == 2048 ]]
    [[ $(on board ls /sys/class/net | xargs) == 'eth0 lo' ]]
    on board test ! -e /cluster
}

@test "the package installs on an arm64 master, and init starts the NFS server" {
    [[ $(on master uname -m) == aarch64 ]]
    vm install
    scmt init --interface eth0
    on master systemctl is-active nfs-server
}

@test "the board joins" {
    board_is_ready
    [[ $(on board hostname) == node-1 ]]
}

@test "the board has the right time" {
    eventually 300 board_has_the_time
}

@test "the board's root partition and file system fill its disk" {
    (($(board_megabytes /dev/vda1) > 8100))
    (($(board_root_megabytes) > 7800))
}

@test "the board reads and writes the master's /cluster over NFSv4" {
    shares_over_nfs joined
}

@test "an address that is no node's cannot mount /cluster" {
    [[ $(on master exportfs | xargs) == '/cluster 10.46.1.2/32' ]]
    run ! on master mount -t nfs4 -o retry=0 10.46.1.1:/cluster /mnt
    [[ $output == *'No such file or directory'* || $output == *'access denied'* ]]
}

@test "an MPI program is compiled and run on the board" {
    scmt install-plugin openmpi
    as mpiuser 'cp /usr/share/scmt/examples/hello.c . && ~/openmpi-compile hello.c -o hello'
    runs_hello
}

@test "cgroups hold a job to its memory and clean up after it, and a master of 1 GB says why it has no sacct" {
    change_factory_password master
    scmt install-plugin slurm
    scmt user add ada bob
    on board grep proctrack/cgroup /etc/slurm/scmt-enforcement.conf
    id=$(as ada 'scmt submit --mem 50 -- perl -e "\$x = 1 x 2e8; sleep 600"')
    eventually 600 job_is "$id" .state failed
    reason_has "$id" 'memory limit of 50 MiB'
    [[ $(on master cat /var/log/slurm/ended-jobs.log) == *OUT_OF_MEMORY* ]]
    run -0 --separate-stderr as ada 'timeout 600 scmt submit --follow -- "env -i setsid sleep 717 &>/dev/null & cat /proc/self/cgroup; echo x >/dev/stderr"'
    [[ $output == *slurmstepd.scope/job_*x ]]
    eventually 120 on board sh -c '! pgrep -f "sleep [7]17"'
    run -1 as ada sacct
    [[ $output == *'2 GB of memory'* ]]
}

@test "the kernel's quotas keep one user from filling the master's disk" {
    eventually 900 on master sh -c 'repquota --user / | awk "\$1 == \"ada\" && \$5 > 0" | grep .'
    free=$(on master df --output=avail --block-size=1M / | tail -n 1)
    run ! as ada "fallocate --length $((free * 9 / 10))M much"
    [[ $output == *'quota exceeded'* ]]
    # fallocate stops up to one extent, 128 MiB, short of the limit.
    run ! on board su ada -c 'cd && head -c 150M /dev/zero >more'
    [[ $output == *'quota exceeded'* ]]
    as bob 'head -c 20M /dev/zero >some'
    as ada 'rm much more'
}

@test "the board reboots, and comes back as a member with /cluster" {
    boot=$(board_boot_id)
    on board systemd-run --on-active=5 --timer-property=AccuracySec=1 systemctl reboot
    eventually 1200 board_has_rebooted "$boot"
    vm power-on board
    board_is_ready
    shares_over_nfs rebooted
    eventually 300 as mpiuser 'grep ^node-1 openmpi.hosts'
    runs_hello
}

@test "with the master off, the board boots and takes a login on its console" {
    password=$(scmt password node-1)
    on board sync
    vm power-off master board
    vm power-on board
    on board systemctl is-active cluster.automount
    console_login board odroid "$password"
}
