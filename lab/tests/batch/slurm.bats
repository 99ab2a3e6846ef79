#!/usr/bin/env bats
# MPI in jobs, node policies, and what Slurm goes through in a cluster's life. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow
load ../helpers
load ../jobs

setup_file() {
    slurm_cluster 3 --set outage=8
}

# niceness_is JOB NICENESS: of the sleep that ada runs.
niceness_is() {
    [[ $(on "$(job_field "$1" .nodes)" ps --user ada --format comm,nice | awk '$1 == "sleep" { print $2 }') == "$2" ]]
}

# policy_is NODE STATE
policy_is() {
    scmt policy --json | jq -e ".[] | select(.node == \"$1\") | .state == \"$2\""
}

@test "both MPI plugins run in a user's job, on the job's nodes" {
    scmt install-plugin openmpi mpich
    as ada 'cp /usr/share/scmt/examples/hello.c .'
    for flavour in openmpi mpich; do
        as ada "~mpiuser/$flavour-compile hello.c -o $flavour"
        run -0 --separate-stderr as ada "timeout 120 scmt submit --tasks 6 --follow -- ~mpiuser/$flavour-run ./$flavour"
        [[ $(cut -d ' ' -f 2,4 <<<"$output" | sort -n) == "$(seq -f '%g 6' 0 5)" ]]
        [[ $(cut -d ' ' -f 6 <<<"$output" | sort -u | xargs) == 'node-1 node-2 node-3' ]]
    done
    [[ $(as ada 'timeout 120 srun --mpi pmix --ntasks 4 ./openmpi' | grep -c 'of 4 on') == 4 ]]
}

@test "srun, mpirun and the plugins' commands start either MPI's programs, from the master and in a job" {
    for flavour in openmpi mpich; do
        for way in 'srun --ntasks 6' 'mpirun -n 6' 'scmt submit --follow --tasks 6 mpirun' "~mpiuser/$flavour-run"; do
            run -0 --separate-stderr as ada "timeout 120 $way ./$flavour"
            [[ $(grep -c 'of 6 on' <<<"$output") == 6 && $(cut -d ' ' -f 6 <<<"$output" | sort -u | wc -l) == 3 ]]
        done
        [[ $(as ada "timeout 120 ~mpiuser/$flavour-run -n 3 ./$flavour" | cut -d ' ' -f 6 | sort -u | wc -l) == 3 ]]
    done
    # Without that, MPICH hangs on some runs only.
    [[ $(as ada "timeout 120 scmt submit --follow --tasks 3 -- mpirun sh -c 'echo \$LD_PRELOAD' ./mpich") == *mpich-finalize.so* ]]
}

@test "make and the compilers on a master that has none build on a free node" {
    on master test ! -e /usr/bin/gcc
    id=$(as bob 'scmt submit --tasks 5 sleep 300')
    eventually 20 job_is "$id" .state running
    as ada 'cp /usr/share/scmt/examples/hybrid.f90 . && mpif90 -fopenmp hybrid.f90 -o hybrid && make CC=mpicc hello'
    scmt cancel "$id"
    [[ $(as ada 'timeout 120 srun --ntasks 2 ./hello' | grep -c 'of 2 on') == 2 ]]
    run -2 as ada 'cd /tmp && mpicc hello.c'
    [[ $output == *'cannot see /tmp'* ]]
}

@test "a node under Dropbear is closed to other users too" {
    as bob 'cat .ssh/id_ed25519.pub >>.ssh/authorized_keys'
    install_on node-1 dropbear-bin
    on node-1 mkdir -p /etc/dropbear
    on node-1 systemd-run --quiet --unit second-server dropbear -F -R -p 2222
    eventually 20 as bob 'ssh -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -p 2222 node-1 true'
    id=$(as ada 'scmt submit --on node-1 sleep 300')
    eventually 20 job_is "$id" .state running
    run -1 as bob 'ssh -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -p 2222 node-1 true'
    [[ $output == *"somebody else's job"* ]]
    scmt cancel "$id"
}

@test "a sweep's job ends at its queue's time limit" {
    scmt queue set brief --max-time 2s
    plan bob long.pln <<<$'parameter n integer range from 1 to 2\ntask main\nshexec "[ $n = 1 ] || sleep 900"\nendtask'
    run -1 as bob 'timeout 300 scmt sweep run --queue brief long.pln'
    [[ $output == *"time limit of 2s"* ]]
}

@test "where nodes differ, a job that names no memory gets the share of its own node" {
    on master sh -c 'cp /etc/slurm/slurm.conf /root/ && sed -i -E "/^NodeName=node-1 /s/RealMemory=[0-9]+/RealMemory=200/
        /^NodeName=node-[23] /s/RealMemory=[0-9]+/RealMemory=2000/; s/^DefMemPerCPU=.*/DefMemPerCPU=100/" /etc/slurm/slurm.conf
        systemctl restart slurmctld; touch /var/lib/slurm/slurmctld/scmt-nodes'
    eventually 30 on master test -e /run/scmtd/jobs-take-turns
    eventually 30 idle_slots 6
    for way in 'scmt submit --follow' srun; do
        [[ $(as ada "timeout 60 $way sh -c 'scontrol show job \$SLURM_JOB_ID'") == *MinMemoryCPU=1000M* ]]
    done
    [[ $(as ada 'timeout 60 scmt submit --follow --on node-1 printenv SLURM_MEM_PER_CPU') == 100 ]]
    on master sh -c 'cp /root/slurm.conf /etc/slurm/; systemctl restart slurmctld; touch /var/lib/slurm/slurmctld/scmt-nodes'
    eventually 30 idle_slots 6
}

@test "a Raspberry Pi's memory cgroup is switched on, once, and doctor says that a reboot is needed" {
    ! on node-1 grep -qw memory /sys/fs/cgroup/cgroup.controllers || skip 'this kernel has the memory cgroup on'
    put node-1 /boot/firmware/cmdline.txt <<<$'console=tty1 rootwait\r'
    for _ in 1 2; do scmt retry node-1 --all-steps; done
    [[ $(on node-1 cat /boot/firmware/cmdline.txt) == 'console=tty1 rootwait cgroup_enable=memory' ]]
    run -1 scmt doctor node-1
    [[ $output == *'reboot is needed'*'scmt reboot node-1'* ]]
    eventually 30 idle_slots 6
}

@test "without accounting, sacct says why" {
    scmt install-plugin slurm --set accounting=off
    run -1 as ada sacct
    [[ $output == *'sacct is off'*'scmt usage'* ]]
    scmt usage --json | jq -e 'any(.user == "ada" and .jobs > 10)'
}

@test "a board joins and another is removed while a job runs, which goes on" {
    id=$(as ada 'scmt submit -- "until [ -e go ]; do sleep 0.2; done"')
    eventually 10 job_is "$id" .state running
    add_boards 4
    eventually 30 idle_slots 7
    scmt remove-device node-4
    settle 3
    [[ $(on master sinfo --noheader --format %N) == 'node-[1-3]' ]]
    as ada "touch go; scmt output --follow $id; rm go"
    job_is "$id" .reruns 0
}

@test "a long runner is niced down" {
    scmt queue set long --nice-after 3s
    id=$(as ada 'scmt submit --queue long sleep 100')
    eventually 30 niceness_is "$id" 19
    scmt cancel "$id"
}

@test "twenty kills of the daemon neither lose a job nor run one twice" {
    RANDOM=${CHAOS_SEED:-7}
    on master install -m 666 /dev/null /cluster/ran
    submit_many ada 150 default 'sleep 1; echo $SCMT_JOB_ID >>/cluster/ran'
    for _ in {1..20}; do
        sleep "0.$((RANDOM % 10))"
        on master kill -KILL "$(daemon_pid)"
        eventually 30 scmt queue
    done
    eventually 120 no_job_is_open
    diff <(scmt jobs --json | jq '.[-150:][].id') <(on master sort -n /cluster/ran)
    [[ $(on master grep -o 'Name=scmt-job-[0-9]* JobState=COMPLETED' /var/log/slurm/ended-jobs.log | sort | uniq -d) == '' ]]
}

@test "a job that Slurm has forgotten by the daemon's return keeps its outcome" {
    id=$(as ada 'scmt submit -- "sleep 3; exit 4"')
    eventually 10 job_is "$id" .state running
    slurm_id=$(job_field "$id" .slurmId)
    on master sh -c 'systemctl stop scmtd; cp /etc/slurm/slurm.conf /root/; echo MinJobAge=2 >>/etc/slurm/slurm.conf; systemctl restart slurmctld'
    eventually 150 on master sh -c "scontrol show job $slurm_id 2>&1 | grep Invalid"
    on master sh -c 'cp /root/slurm.conf /etc/slurm/; systemctl restart slurmctld scmtd'
    eventually 20 job_is "$id" .exit 4
}

@test "a policy closes a node, limits its jobs, and gives them its niceness and folder" {
    run -0 scmt policy set 'node-[1-2]' - <<<$'\xef\xbb\xbf# Always\r\nOff day Mon-Sun time 0:00-24:00\r\nscreensaver on\r\n'
    [[ $output == *':3: has no effect'* ]]
    scmt policy set node-3 - <<<$'priorityoffset 7\ndirectory "/srv/my work"'
    eventually 10 policy_is node-3 open
    policy_is node-1 busy
    plan ada where.pln <<'END'
parameter n integer range from 1 to 6
task main
    shexec "mkdir /tmp/alone && sleep 0.5 && rmdir /tmp/alone && echo $(hostname) $(nice) $(pwd | cut -d / -f 3) >>/cluster/home/ada/where"
endtask
END
    as ada 'scmt sweep run where.pln'
    [[ $(as ada 'sort -u where') == 'node-3 7 my work' ]]
}

@test "a job is suspended while its node is busy, and then moves to another" {
    put node-3 /root/busy 755 <<<$'#!/bin/sh\ntest ! -e /root/in-use'
    scmt policy set node-3 - <<<$'external stop program "/root/busy" interval 00:00:01\nstopaction suspend 00:00:15\nkillsignal 2'
    id=$(as ada 'scmt submit -- "trap \"echo interrupted; exit 1\" INT; hostname; until [ -e go ]; do sleep 0.2; done"')
    eventually 20 job_is "$id" .state running
    slurm_has() { [[ $(on master squeue --noheader --format %T) == "$1" ]]; }
    on node-3 touch /root/in-use
    eventually 10 slurm_has SUSPENDED
    on node-3 rm /root/in-use
    eventually 10 slurm_has RUNNING
    on node-3 touch /root/in-use
    eventually 30 job_is "$id" .state queued
    eventually 20 slurm_has ''
    scmt policy clear 'node-[1-2]'
    as ada 'touch go'
    [[ $(as ada "scmt output --follow $id" | xargs) == node-3*interrupted*node-[12] ]]
    job_is "$id" .reruns 0
    scmt policy clear node-3
    eventually 10 on node-3 test ! -e /run/scmt-policy
}

@test "a sweep loses no job with a node, and resumes after its driver is killed" {
    plan ada rough.pln <<<$'parameter n integer range from 1 to 90\ntask main\nshexec "sleep 1; touch /cluster/home/ada/rough-$n"\nendtask'
    id=$(as ada 'scmt sweep run --no-wait rough.pln')
    eventually 20 sweep_is "$id" '.done > 6'
    board=$(board_of node-2)
    lab power-off "$board"
    eventually 30 sweep_is "$id" '.done > 30'
    on master su ada -c 'kill -KILL -1' || true
    as ada "timeout 200 scmt sweep resume $id"
    [[ $(as ada 'ls rough-* | wc -l') == 90 ]]
    lab power-on "$board"
    eventually 90 idle_slots 6
}

@test "the master takes jobs when it computes" {
    put master /etc/scmt/conf.d/compute.yaml <<<'master: {compute: true}'
    on master systemctl restart scmtd
    settle 3
    eventually 60 idle_slots 8
    [[ $(as ada 'scmt submit --tasks 8 --follow -- srun printenv SLURMD_NODENAME' | sort -u | xargs) == 'master node-1 node-2 node-3' ]]
    scmt drain 'node-[1-3]'
    id=$(as ada 'scmt submit --queue long sleep 100')
    eventually 30 niceness_is "$id" 19
    scmt cancel "$id"
    scmt resume 'node-[1-3]'
    eventually 30 idle_slots 8
}

@test "the controller starts on a master that was renamed" {
    on master hostname renamed
    on master systemctl restart slurmctld
    eventually 30 on master scontrol ping
    as ada 'timeout 60 scmt submit --follow true'
}

@test "uninstalling ends the jobs, and commands then say how to get Slurm" {
    id=$(as ada 'scmt submit sleep 717')
    eventually 10 job_is "$id" .state running
    scmt uninstall-plugin --yes slurm
    job_is "$id" .state cancelled
    scmt exec -w '@all,master' -- '! grep -las "sleep.[7]17" /proc/[0-9]*/cmdline && ! command -v slurmd sbatch munged'
    for command in 'submit true' 'sweep run where.pln'; do
        run -2 as ada "scmt $command"
        [[ $output == *'scmt install-plugin slurm'* ]]
    done
    as ada 'scmt sweep expand where.pln'
    scmt install-plugin slurm
    [[ $(as ada 'timeout 60 scmt submit --follow whoami') == ada ]]
}
