#!/usr/bin/env bats
# Jobs and sweeps outlive a takeover. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow
load ../helpers
load ../jobs
load ../standby

setup_file() {
    replicated_pair 2
    scmt install-plugin slurm --set slots=2
    scmt user add ada
    put_marked_job
}

# In place of the helper of that name.
as() {
    on "$(active)" su - "$1" -c "$2"
}

# outlives FAULT
outlives() {
    local old plain waiting job sweep
    old=$(active)
    plain=$(as ada "sbatch --parsable --wrap '/cluster/marked plain-$1 /cluster/go-$1'")
    waiting=$(as ada "sbatch --parsable --dependency afterok:$plain --wrap '/cluster/marked waiting-$1 0'")
    as ada "scmt submit /cluster/marked job-$1 /cluster/go-$1"
    job=$(scmt jobs --json | jq 'map(select(.state | IN("queued", "running")) | .id | numbers) | max')
    plan ada "$1.pln" <<END
parameter n integer range from 1 to 4 step 1;
task main
    node:execute /cluster/marked sweep-$1-\$n /cluster/go-$1
endtask
END
    sweep=$(as ada "scmt sweep run --no-wait $1.pln")
    for name in "plain-$1" "job-$1" "sweep-$1-1"; do eventually 60 attempts_are "$name" 1 0; done
    # Slurm saves its jobs within five seconds, and the copy takes three more.
    sleep 8

    strike "$1" "$old"
    eventually 90 serves "$(other_than "$old")"
    mend "$1" "$old"
    settle 2
    eventually 60 plain_job_is "$plain" RUNNING
    eventually 120 attempts_are "sweep-$1-1" 2 0
    on mirror touch "/cluster/go-$1"

    eventually 120 sweep_is "$sweep" '.state == "done" and .done == 4'
    eventually 60 plain_job_is "$waiting" COMPLETED
    eventually 60 job_is "$job" .state 'done'
    for name in plain waiting job; do attempts_are "$name-$1" 1 1; done
    no_attempts_overlap
    eventually 90 stands_by "$old"
}

@test "through a power cut, on a master that has never run Slurm" {
    outlives power
}

@test "through a paused daemon, whose sweep's driver lives on" {
    outlives pause
}

@test "join names what does not fail over, and a backup holds no running jobs" {
    scmt install-plugin munin --no-wait
    scmt standby invite /cluster/invitation
    run -1 on "$(active)" scmt standby join /cluster/invitation --interface eth1
    [[ $output == 'Does not fail over: munin: Each master has its own graphs.'* ]]
    scmt uninstall-plugin munin --no-wait
    on "$(active)" sh -c 'test -s /var/lib/scmt/state/slurm/standby/*.tar.gz'
    scmt backup --no-user-files /root/backup.tar.gz
    run -0 on "$(active)" tar -tzf /root/backup.tar.gz
    [[ $output == *state/slurm/export* && $output != *slurm/standby* ]]
}
