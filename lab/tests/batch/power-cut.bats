#!/usr/bin/env bats
# Jobs through a power cut of the only master, whose card loses what was not synced.
# bats file_tags=slow
load ../helpers
load ../jobs

setup_file() {
    LAB_CARD_MB=3000 slurm_cluster 1
    on master sync --file-system /
}

# held_job SCRIPT: prints its id.
held_job() {
    as ada "sbatch --parsable --hold --wrap '$1'"
}

@test "a job that Slurm has saved runs whole, and the ids of those that it forgot are not used again" {
    local saved last
    saved=$(held_job 'echo whole')
    sleep 7
    # Slurm saves the first of these at once, and would save the second five seconds later.
    held_job true
    last=$(held_job true)
    lab power-off master
    lab power-on master
    eventually 90 plain_job_is "$saved" PENDING
    (($(held_job true) > last))
    on master scontrol release "$saved"
    eventually 90 as ada "grep -x whole slurm-$saved.out"
}

# keep_record: waits until Slurm has saved it, and until its jobs are old enough to be missed.
keep_record() {
    sleep 62
    on master cp -a /var/lib/slurm/slurmctld/job_state /run/older
}

# As after a crash that came before the next save.
go_back_to_record() {
    on master sh -ec 'systemctl stop slurmctld; cp -a /run/older /var/lib/slurm/slurmctld/job_state; systemctl start slurmctld'
}

# after_a_check COMMAND...: the node's timer would wait two minutes.
after_a_check() {
    on node-1 systemctl start scmt-slurm-reopen
    sleep 3
    "$@"
}

@test "a job whose end the controller has forgotten frees its core, and one that still runs is left alone" {
    local ended running
    ended=$(as ada 'sbatch --parsable --no-requeue --wrap "until [ -e end ]; do sleep 1; done"')
    running=$(as ada 'sbatch --parsable --wrap "sleep infinity"')
    eventually 30 plain_job_is "$running" RUNNING
    keep_record
    after_a_check on node-1 test ! -e /run/scmt-slurm-missing-jobs
    as ada 'touch end'
    eventually 10 plain_job_is "$ended" COMPLETED
    go_back_to_record
    sleep 25
    plain_job_is "$ended" RUNNING
    eventually 40 after_a_check plain_job_is "$ended" NODE_FAIL
    plain_job_is "$running" RUNNING
    on master scancel "$running"
}

@test "a job that has ended does not run again, though the controller and the daemon have forgotten its end" {
    local good bad id work='echo began; until [ -e finish ]; do sleep 1; done'
    good=$(as ada "scmt submit -- '$work'")
    bad=$(as ada "scmt submit -- '$work; exit 9'")
    eventually 60 job_is "$bad" .state running
    keep_record
    on master systemctl stop scmtd
    as ada 'touch finish'
    eventually 20 idle_slots 2
    go_back_to_record
    on master systemctl start scmtd
    sleep 25
    eventually 90 after_a_check job_is "$good" .state 'done'
    eventually 90 after_a_check job_is "$bad" .exit 9
    for id in "$good" "$bad"; do
        plain_job_is "$(job_field "$id" .slurmId)" NODE_FAIL
        job_is "$id" .reruns 0
        [[ $(as ada "scmt output $id") == began ]]
    done
}

# Prints its id. Slurm has the job, and does not start it until the partition is up.
pending_job() {
    local id
    on master scontrol update PartitionName=all State=DOWN
    id=$(as ada 'scmt submit -- true')
    eventually 30 as ada "squeue --noheader --name scmt-job-$id --format %r | grep PartitionDown" >&2 && echo "$id"
}

@test "after a crash too, scancel ends a job of SCMT's that has not started, or only just" {
    local id
    on master systemctl kill --signal=KILL slurmctld
    eventually 60 idle_slots 2
    id=$(pending_job)
    as ada "scancel --name scmt-job-$id"
    on master scontrol update PartitionName=all State=UP
    eventually 30 job_is "$id" .state cancelled

    id=$(as ada "scmt submit -- 'trap \"exit 0\" TERM; touch started; sleep infinity'")
    eventually 30 as ada 'test -e started'
    as ada "scancel --name scmt-job-$id"
    eventually 30 job_is "$id" .state cancelled
}

@test "a job that its node could not start runs again, though the node's drain is over when the daemon looks" {
    local id slurm_id
    id=$(pending_job)
    slurm_id=$(job_field "$id" .slurmId)
    on master systemctl stop scmtd
    fill_disk board-1
    on master scontrol update PartitionName=all State=UP
    eventually 90 plain_job_is "$slurm_id" CANCELLED
    empty_disk board-1
    on board-1 systemctl start scmt-slurm-reopen
    on master systemctl start scmtd
    eventually 60 job_is "$id" .state 'done'
    job_is "$id" .reruns 0
}

# A disk that is really full would stop the daemon's database too, at a moment that varies.
@test "a job waits for as long as the controller cannot write its script" {
    local id
    on master su slurm --shell /bin/bash -c 'cd /var/lib/slurm/slurmctld && mkdir -p hash.{0..9} && chmod a-w hash.*'
    id=$(as ada 'scmt submit --retries 0 -- true')
    eventually 20 reason_has "$id" 'I/O error'
    # Another refusal would fail it at the third try.
    sleep 35
    on master sh -c 'chmod u+w /var/lib/slurm/slurmctld/hash.*'
    eventually 60 job_is "$id" .state 'done'
}

@test "a job that a node has lost runs again, though the controller has forgotten the loss" {
    local id since=@$EPOCHSECONDS
    id=$(as ada "scmt submit -- sh -c '[ -e once ] || { touch once; sleep infinity; }'")
    eventually 60 as ada 'test -e once'
    keep_record
    on master systemctl stop scmtd
    lab power-off board-1
    lab power-on board-1
    # Slurm notices either the reboot or the missing job first.
    eventually 30 on master journalctl --boot --unit slurmctld --since "$since" --grep 'Killing JobId|cancelled by node failure'
    go_back_to_record
    on master systemctl start scmtd
    sleep 25
    eventually 240 after_a_check job_is "$id" .state 'done'
}

@test "a clean restart skips no id" {
    local last
    last=$(held_job true)
    on master systemctl restart slurmctld
    (($(held_job true) == last + 1))
}

@test "Slurm goes on after a power cut has emptied a waiting job's files" {
    local id
    id=$(held_job true)
    sleep 7
    on master sh -ec "truncate --size 0 /var/lib/slurm/slurmctld/hash.*/job.$id/*; sync --file-system /"
    lab power-off master
    lab power-on master
    eventually 90 plain_job_is "$id" FAILED
    eventually 60 as ada 'scmt submit --follow -- echo next | grep -x next'
}
