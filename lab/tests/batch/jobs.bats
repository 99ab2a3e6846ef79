#!/usr/bin/env bats
# Slurm, the queues and sweeps, on two nodes of two slots. The tests run in order.
# shellcheck disable=SC2016
load ../helpers
load ../jobs
load ../browser

setup_file() {
    slurm_cluster 2 --set outage=8
    start_mail_server
    put master /etc/scmt/conf.d/mail.yaml <<<"smtp: {server: 'localhost:2525'}"
    on master systemctl restart scmtd
    settle 2
    start_browser
}

teardown_file() {
    stop_browser
}

@test "plain sbatch and srun work, on nodes with their true memory" {
    [[ $(as ada 'srun --nodes 2 hostname' | sort | xargs) == 'node-1 node-2' ]]
    as ada 'sbatch --wait --output plain.out --wrap whoami'
    holds master /cluster/home/ada/plain.out ada
    [[ $(on master sinfo --noheader --format %m) == $(($(awk '{ print int($2 / 1024); exit }' /proc/meminfo) * 95 / 100)) ]]
}

@test "a job runs as its user in their folder, its words stay text, and its end is mailed" {
    id=$(as ada 'mkdir "a b" && cd "a b" && scmt submit --mail ada@example.org -d "First <try>" -- sh -c '\''whoami; pwd; echo "$0"; exit 3'\'' $'\''$(x)\r\n#SBATCH -n9'\')
    run -1 --separate-stderr as ada "scmt output --follow $id"
    [[ $output == $'ada\n/cluster/home/ada/a b\n$(x)\r\n#SBATCH -n9' ]]
    scmt jobs --json "$id" | jq -e '.[0] | [.queue, .user, .state, .exit] == ["default", "ada", "failed", 3]'
    eventually 10 on master sh -c "grep -x 'Subject: .scmt. Job $id failed: First <try>' /root/mail/new/*"
    [[ $(as ada 'scmt submit --tasks 4 --follow -- srun hostname' | sort | xargs) == 'node-1 node-1 node-2 node-2' ]]
    run -2 scmt submit --tasks 5 true
    [[ $output == *'4 cores in all'* ]]
}

@test "an error names the line of the command, which stays out of ps" {
    run -1 --separate-stderr as ada "scmt submit --follow -- $'true\\nnosuch'"
    [[ $output == 'bash: line 2: nosuch: command not found' ]]
    run -1 --separate-stderr as ada 'scmt submit --follow -- nosuch word'
    [[ $output == 'bash: line 1: exec: nosuch: not found' ]]
    run -0 --separate-stderr as ada 'scmt submit --follow -- "KEY=hush; xargs -0 </proc/\$\$/cmdline; env"'
    [[ $output == *bash*SCMT_JOB_ID=* && $output != *hush* ]]
}

@test "only its owner or an admin reads or cancels a job, and cancelling ends its processes" {
    id=$(as ada 'scmt submit -- "(trap \"\" TERM; exec sleep 717); true"')
    eventually 10 job_is "$id" .state running
    run -2 as bob "scmt cancel $id"
    run -2 as bob "scmt output $id"
    run -2 as bob 'scmt submit --user ada true'
    run ! as bob "cat /cluster/jobs/$id.out"
    [[ $output == *'Permission denied'* ]]
    [[ $(as bob "scmt jobs --json $id" | jq '.[0].command') == null ]]
    as ada "scmt cancel $id"
    job_is "$id" .state cancelled
    # Slurm kills it ten seconds after asking.
    eventually 30 scmt exec -- '! grep -las "sleep.[7]17" /proc/[0-9]*/cmdline'
}

@test "a job has its submitter's environment, umask and limits, which nobody else sees, and loses no output" {
    run -0 --separate-stderr as ada 'export TOKEN=hush$((6 * 7)) LC_ALL=POSIX; greet() { echo hi; }; export -f greet; umask 027; ulimit -Ss 4321 -Sn 777
        scmt submit --follow -- "echo \$TOKEN \$LC_ALL; greet >/dev/stderr; umask | tee /dev/stdout; ulimit -s; ulimit -n; cat /proc/[0-9]*/cmdline | grep -ac hush4[2]; true"'
    [[ $(xargs <<<"$output") == 'hush42 POSIX hi 0027 0027 4321 777 0' ]]
    said=$(scmt jobs --json && on master journalctl --unit scmtd)
    [[ $said != *hush42* ]]
    [[ $(on master env TOKEN=roots scmt submit --user ada --follow 'echo "[$TOKEN] $PWD"') == '[] /cluster/home/ada' ]]
}

@test "a folder that the nodes lack is refused, and one that has gone fails the job" {
    run -2 as ada 'mkdir /tmp/mine && cd /tmp/mine && scmt submit true'
    [[ $output == *'/tmp/mine is not on node-[1-2]'*/cluster* ]]
    run -1 as ada 'cd /tmp/mine && sbatch --wait --output ~/lost.out --wrap "echo ran"'
    [[ $(as ada 'cat lost.out') == *'has no folder /tmp/mine'* && $(as ada 'cat lost.out') != *ran ]]
    first=$(as ada 'mkdir doomed; scmt submit -- "until [ -e now ]; do sleep 0.2; done; rmdir doomed"')
    id=$(as ada "cd doomed && scmt submit --after $first true")
    third=$(as ada "scmt submit --after $id true")
    reason_has "$id" "waits for job $first"
    as ada 'touch now'
    eventually 20 job_is "$third" .state cancelled
    job_is "$id" .state failed
    reason_has "$id" 'folder was gone'
}

@test "a script's #SBATCH lines count, flags win, and one that cannot count is named" {
    as ada 'cat >job.sh && chmod +x job.sh' <<<$'#!/bin/bash\n#SBATCH -N 2 --ntasks-per-node=2\n#SBATCH -J four -o %x.log\nsrun hostname'
    [[ $(as ada 'scmt submit --follow ./job.sh' | sort | xargs) == 'node-1 node-1 node-2 node-2' ]]
    [[ $(as ada 'wc -l <four.log') == 4 ]]
    controller=$(on master pidof slurmctld)
    scmt group add right node-2
    [[ $(as ada 'scmt submit --follow --tasks 1 --on @right ./job.sh') == node-2 ]]
    right_is_node_2() { [[ $(as ada 'timeout 20 srun --constraint right hostname') == node-2 ]]; }
    eventually 30 right_is_node_2
    scmt group remove right node-2
    has_no_features() { [[ $(on master sinfo --noheader --format %f) == '(null)' ]]; }
    eventually 10 has_no_features
    [[ $(on master pidof slurmctld) == "$controller" ]]
    run -2 as ada 'sed -i "2i #SBATCH --gres=gpu:1" job.sh; scmt submit ./job.sh'
    [[ $output == *"./job.sh:2: scmt submit does not support '--gres'"* ]]
}

@test "a job keeps to its cores, memory and time, says which limit ended it, and leaves nothing behind" {
    [[ $(as ada 'scmt submit --follow nproc') == 1 && $(as ada 'scmt submit --follow --cpus-per-task 2 nproc') == 2 ]]
    greedy=$(as ada 'scmt submit --mem 30 -- perl -e "\$x = 1 x 2e8; sleep 60"')
    slow=$(as ada 'scmt submit --time 2s sleep 60')
    as ada 'sbatch --wait --output /dev/null --wrap "setsid sleep 717 & env -i setsid sleep 717 & sleep 0.2"'
    eventually 40 no_job_is_open
    reason_has "$greedy" 'memory limit of 30 MiB'
    reason_has "$slow" 'time limit of 2 seconds'
    as ada 'scmt submit --follow -- "env -i setsid sleep 717 &>/dev/null & sleep 0.2"'
    eventually 10 scmt exec -- '! grep -las "sleep.[7]17" /proc/[0-9]*/cmdline'
}

@test "a node that runs someone's job is closed to other users, and their logins there end" {
    as bob 'ssh node-1 env -i setsid --wait sleep 718' &>/dev/null 3>&- &
    eventually 10 on node-1 pgrep -f 'sleep 718'
    id=$(as ada 'scmt submit --on node-1 sleep 300')
    eventually 10 job_is "$id" .state running
    eventually 10 on node-1 sh -c '! pgrep -f "sleep [7]18"'
    for way in 'ssh node-1' 'scmt exec -w node-1 --'; do
        run ! as bob "$way true"
        [[ $output == *"node-1 runs somebody else's job"* ]]
        as ada "$way true"
    done
    as bob 'ssh node-2 true'
    scmt exec -w node-1 true
    scmt cancel "$id"
    as bob 'ssh node-1 true'
}

@test "plain jobs take turns with the queues, under the same limits, and each job says why it waits" {
    as ada 'for _ in $(seq 12); do sbatch --output /dev/null --wrap "until [ -e flow ]; do sleep 0.2; done; sleep 2"; done'
    eventually 10 idle_slots 0
    id=$(as bob 'scmt submit -- squeue --noheader --user ada --states pending')
    eventually 10 reason_has "$id" "4 by ada's plain Slurm jobs"
    [[ $(scmt jobs) == *'From plain sbatch'*ada*queued*'It waits for 1 core'* ]]
    as ada 'touch flow'
    (($(as bob "scmt output --follow $id" | wc -l) >= 4))
    # All slots are idle between two turns as well.
    eventually 40 slurm_is_empty

    scmt queue set default --max-time 1h --default-time 5m --max-cores 2
    run -2 as ada 'scmt submit --time 2h true'
    run -2 as ada 'scmt submit --tasks 3 true'
    eventually 10 holds master /var/lib/slurm/slurmctld/scmt-limits '5 60 2'
    eventually 10 on master test -e /run/scmtd/jobs-take-turns
    run -1 as ada 'sbatch --exclusive --wrap true'
    run -1 as ada 'sbatch --time 2:00:00 --wrap true'
    [[ $output == *'at most 60 minutes'* ]]
    as ada 'sbatch --output /dev/null --array 1-3 --wrap "sleep 300"'
    eventually 10 idle_slots 2
    id=$(as ada 'scmt submit true')
    eventually 10 reason_has "$id" 'at most 2 cores in the queue default, and ada has 2'
    diff <(on master squeue --noheader --array --format '%j %l') <(printf 'wrap 5:00\n%.0s' 1 2 3)
    [[ $(as bob 'timeout 20 srun whoami' 2>/dev/null) == bob ]]
    as ada 'scancel --me'
    scmt queue set default --max-time off --default-time off --max-cores off
    eventually 30 no_job_is_open
}

@test "one user cannot fill Slurm" {
    run -1 as ada 'for _ in 1 2 3 4 5; do sbatch --hold --array 0-999 --wrap true || exit; done'
    [[ $output == *Submitted*Submitted*Submitted*Submitted*'at most 5000 jobs of one user'* ]]
    as ada 'scancel --me'
}

@test "sacct and usage know plain and queued jobs alike" {
    knows() { [[ $(as ada 'sacct --noheader --allocations --format jobname%20') == *wrap* ]]; }
    eventually 30 knows
    scmt usage --json | jq -e 'map([.user, .queue]) == [["ada", "default"], ["bob", "default"]]
        and .[0].coreHours * 3600 >= 24 and .[1].jobs == 2 and .[1].waitSeconds > 0'
}

@test "queues share cores three to one, and a killed daemon runs each job once" {
    scmt queue set class --weight 3
    scmt drain 'node-[1-2]'
    on master install -m 666 /dev/null /cluster/ran
    submit_many ada 9 class 'echo $SCMT_JOB_ID >>/cluster/ran'
    submit_many bob 9 class 'echo $SCMT_JOB_ID >>/cluster/ran'
    submit_many ada 9 default 'echo $SCMT_JOB_ID >>/cluster/ran'
    scmt resume 'node-[1-2]'
    eventually 60 no_job_is_open
scmt jobs --json | jq -e '.[-27:] | sort_by(.slurmId) | .[:20] | map(select(.queue == "class")) | length | . >= 13 and . <= 17'

submit_many bob 16 default 'echo $SCMT_JOB_ID >>/cluster/ran'
    for pause in 0.3 0.9; do
        sleep $pause
        on master kill -KILL "$(daemon_pid)"
        eventually 30 scmt queue
    done
    eventually 60 no_job_is_open
    diff <(scmt jobs --json | jq '.[-43:][] | select(.state == "done").id') <(on master sort -n /cluster/ran)
    [[ $(on master wc -l /cluster/ran) == '43 '* ]]
}

# bats test_tags=slow
@test "a job outlives a drain, and runs again when its node dies" {
    lasting=$(as ada 'scmt submit --tasks 2 -- "until [ -e go ]; do sleep 0.2; done"')
    eventually 10 job_is "$lasting" .state running
    unlucky=$(as ada 'scmt submit -- "hostname; until [ -e go ]; do sleep 0.2; done"')
    doomed=$(as ada 'scmt submit --retries 0 sleep 300')
    eventually 10 job_is "$doomed" .state running
    safe=$(job_field "$lasting" .nodes) lost=$(job_field "$unlucky" .nodes)
    board=$(board_of "$lost")
    scmt drain "$safe"
    lab power-off "$board"
    eventually 15 job_is "$unlucky" .state unknown
    eventually 90 job_is "$unlucky" .reruns 1
    eventually 5 job_is "$doomed" .state failed
    job_is "$lasting" .state running
    as ada 'touch go'
    eventually 10 job_is "$lasting" .state 'done'
    job_is "$unlucky" .state queued
    scmt resume "$safe"
    [[ $(as ada "scmt output --follow $unlucky" | xargs) == "$lost $safe" ]]
    lab power-on "$board"
    eventually 90 idle_slots 4
}

@test "a sweep stages files, keeps a failed job, and resumes only that" {
    as ada 'mkdir sweep && echo "size is \$n" >sweep/in.txt && echo shared >sweep/a.tab'
    plan ada sweep/try.pln <<'END'
parameter n integer range from 1 to 6;
parameter word text select anyof "=1+1" "$(touch /tmp/owned); x";
task nodestart
    copy *.t?? node:.
    root:execute echo once >>starts
endtask
task main
    substitute in.txt out.txt
    node:execute echo "$word" >>out.txt && cat a.tab >>out.txt
    node:execute test $jobname != 3 -o -e /cluster/mended || { echo broken >&2; false; }
    root:execute echo $jobname >>ran
    copy node:out.txt out/$jobname/
endtask
END
    run -1 as ada 'scmt sweep run sweep/try.pln'
    [[ $output == *try.sweep-1/failed* && $output == *try.sweep-1/results.csv* ]]
    [[ $output == *'Job 3 on node-'*'line 10 failed'*'Last output: broken'* ]]
    holds master /cluster/home/ada/sweep/out/12/out.txt 'size is 6 $(touch /tmp/owned); x shared'
    holds master /cluster/home/ada/sweep/try.sweep-1/failed/3/stderr broken
    (($(as ada 'wc -l <sweep/starts') <= 2))
    [[ $(as ada 'scmt sweep failed 1') == 'Job 3: n=2 word==1+1'*broken*/failed/3* ]]
    on master touch /cluster/mended
    run -0 as ada 'echo "# edited" >>sweep/try.pln; scmt sweep resume 1'
    [[ $output == *'The plan has been edited'* ]]
    [[ $(as ada 'sort -n sweep/ran' | xargs) == "$(seq 12 | xargs)" ]]
    [[ $(as ada 'grep -c ,done,node- sweep/try.sweep-1/results.csv') == 12 ]]
    eventually 15 scmt exec -- '! ls -d /var/tmp/scmt-sweep-* /tmp/owned 2>/dev/null | grep .'
}

@test "a plan reaches no file that its user could not" {
    for side in root node; do
        plan bob peek.pln <<<$'task main\n'"copy $side:/etc/shadow node:loot"$'\ncopy node:loot root:loot\nendtask'
        run -1 as bob 'scmt sweep run peek.pln'
    done
    as bob 'test ! -e loot'
}

# bats test_tags=slow
@test "a hundred thousand jobs of a sweep do not lock out another user's one, and outlive the daemon" {
    plan ada big.pln <<<$'parameter n integer range from 1 to 100000\ntask main\nexec sleep 0.1\nendtask'
    id=$(as ada 'scmt sweep run --no-wait big.pln')
    eventually 15 sweep_is "$id" '.running == 4'
    [[ $(as bob 'timeout 30 scmt submit --tasks 3 --follow -- whoami') == bob ]]
    [[ $(as ada 'scmt jobs --user ada') == *Sweeps:*running* ]]
    on master kill -KILL "$(daemon_pid)"
    eventually 40 sweep_is "$id" '.running == 4 and .done > 20 and .secondsLeft > 600'
    as ada "scmt sweep cancel $id"
    eventually 20 idle_slots 4
}

@test "the dashboard submits a job, shows its output as text, and lists it" {
    visit "$(as bob 'scmt dashboard 2>/dev/null')"
    visit http://localhost:7269/#/submit
    eventually 10 shows 'Command'
    type_into command 'echo "<img src=x> from $USER"'
    press Submit
    eventually 20 shows 'done.*Output.*<img src=x> from bob'
    for width in 360 1280; do
        pretend "$width" light
        for page in '/jobs class.*Sweep.*<img src=x>' '/sweep/1 Folder' '/submit Time limit' '/sweep Parameter' '/usage Cores in use.*ada.*core-hours' '/job/1 Only ada'; do
            visit "http://localhost:7269/#${page%% *}"
            eventually 10 shows "${page#* }"
            eventually 5 fits
            ((width > 360)) || suits_fingers
            screenshot "$width$(tr / - <<<"${page%% *}")"
        done
    done
}

@test "the dashboard makes a plan from parameters and a command, shows its jobs, and starts it" {
    visit http://localhost:7269/#/sweep
    eventually 10 shows 'Parameter'
    type_into name cubes
    type_into parameter n
    type_into values '2 to 4'
    type_into command 'echo $((n * n * n)) in $PWD'
    press 'Show the jobs'
    eventually 20 shows '3 jobs JOB n 1 2 2 3 3 4.*parameter n integer range from 2 to 4;'
    press 'Start 3 jobs'
    eventually 40 shows '3 of 3 done.*cubes.pln'
    holds master /cluster/home/bob/sweeps/cubes/3/stdout '64 in /cluster/home/bob'
    [[ $(as bob 'scmt sweep expand --json sweeps/cubes.pln' | jq length) == 3 ]]
}

@test "the example framework runs its lines as tasks, and hears each one's states in order" {
    run -0 as ada 'echo "echo one >task.out" >lines && timeout 60 python3 /usr/share/scmt/examples/framework.py demo lines'
    [[ $output == *queued*running*done* ]]
    holds master /cluster/home/ada/task.out one
    [[ $(as ada 'scmt frameworks') == *ada/demo* ]]
}
