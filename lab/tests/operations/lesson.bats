#!/usr/bin/env bats
# A teacher's lesson with thirty students, under the default settings. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow
load ../helpers
load ../jobs

setup_file() {
    fresh_cluster 3
    scmt install-plugin slurm openmpi
    install_on master sshpass
    put_marked_job
    {
        printf '\xef\xbb\xbfsep=;\r\nParallel computing;;\r\nStudent;SIS Login ID;Lab 1\r\n  Points Possible;;10\r\n'
        seq 30 | awk '{ printf "\"Student, %d\";s%d;\r\n", $1, $1 }'
    } | put master /root/class.csv
}

first_password() {
    sed -n "s/^First password of $1: //p" "$BATS_FILE_TMPDIR/added"
}

# logs_in USER PASSWORD
logs_in() {
    on master env SSHPASS="$2" sshpass -e ssh -o StrictHostKeyChecking=no -o PubkeyAuthentication=no "$1@localhost" true
}

@test "a roster becomes thirty users, who log in to a master that had no SSH server running, and must change their password" {
    on master systemctl disable --now ssh.service
    scmt user add --from /root/class.csv >"$BATS_FILE_TMPDIR/added"
    [[ $(scmt user list --json | jq length) == 30 ]]
    password=$(first_password s7)
    said=$(on master journalctl && scmt events && scmt log master)
    [[ $said != *"$password"* ]]
    run ! logs_in s7 "$password"
    [[ $output == *'Password change required'* ]]
    for answer in "$password" "$password" my-own-secret-7 my-own-secret-7; do sleep 2 && echo "$answer"; done |
        on master script --quiet --command 'ssh -o PubkeyAuthentication=no s7@localhost' /dev/null
    logs_in s7 my-own-secret-7
    run ! logs_in odroid the-owners-own
    [[ $output == *'Permission denied'* ]]
    opens master odroid the-owners-own
    said=$(scmt user add --from /root/class.csv)
    [[ $said != *'First password'* ]]
    logs_in s7 my-own-secret-7
}

@test "a server that lets in only listed accounts is named, and costs nobody their password" {
    put master /etc/ssh/sshd_config.d/00-list.conf <<<'AllowGroups staff'
    on master usermod --append --groups staff s8
    run -0 scmt user add --from /root/class.csv
    [[ $output == *'Add these there: '*'s7, s9'* && $output != *'First password'* ]]
    on master rm /etc/ssh/sshd_config.d/00-list.conf
    logs_in s7 my-own-secret-7
}

@test "Dropbear on the master asks for a new password too" {
    install_on master dropbear-bin
    on master mkdir -p /etc/dropbear
    on master systemd-run --unit other-ssh dropbear -F -R -p 127.0.0.1:2222
    password=$(first_password s9)
    for answer in "$password" "$password" my-own-secret-9 my-own-secret-9 exit; do sleep 2 && echo "$answer"; done |
        on master script --quiet --command 'ssh -o StrictHostKeyChecking=no -o PubkeyAuthentication=no -p 2222 s9@127.0.0.1' /dev/null
    on master systemctl stop other-ssh
    logs_in s9 my-own-secret-9
}

@test "an owner's choice of keys only stands" {
    put master /etc/ssh/sshd_config.d/00-keys.conf <<<'PasswordAuthentication no'
    run -0 scmt user add late
    [[ $output == *'takes keys only'*late* && $output != *'First password'* ]]
    on master rm /etc/ssh/sshd_config.d/00-keys.conf
    scmt user remove late
}

@test "the lesson's jobs each run once, through a runaway job and both cables, and usage agrees" {
    scmt queue set default --max-time 10m --max-cores 4
    as s1 'cp /usr/share/scmt/examples/hello.c . && mpicc hello.c -o hello'
    runaway=$(as s30 'scmt submit yes')
    mpi=$(as s1 'scmt submit --tasks 4 -- mpirun ./hello')
    plan s2 six.pln <<<$'parameter n integer range from 1 to 6\ntask main\nexec /cluster/marked s2-$n 8\nendtask'
    sweep=$(as s2 'scmt sweep run --no-wait six.pln')
    for student in s{3..16}; do as "$student" "scmt submit /cluster/marked $student 8"; done
    for student in s{17..29}; do as "$student" "sbatch --wrap '/cluster/marked $student 8'"; done

    lab unplug board-2 && sleep 15 && lab plug board-2
    eventually 60 scmt wait --nodes 3 --timeout 5
    lab unplug master && sleep 15 && lab plug master

    as s2 "timeout 400 scmt sweep wait $sweep"
    eventually 400 no_job_is_open
    eventually 200 on master sh -c '! squeue --noheader | grep .'
    no_attempts_overlap
    for name in s2-{1..6} s{3..29}; do attempts_are "$name" 1 1; done
    [[ $(as s1 "scmt output $mpi" | grep -c 'of 4 on') == 4 ]]
    reason_has "$runaway" 'printed more than'
    [[ $(scmt jobs --json | jq -c 'map(select(.state != "done").id)') == "[$runaway]" ]]

    scmt usage
    # s1 has compiled too.
    scmt usage --json | jq -e 'length == 30 and all(.jobs == ({s1: 2, s2: 6}[.user] // 1))
        and all(.coreHours * 3600 >= ({s1: 0, s2: 42, s30: 0}[.user] // 7))'
    agrees_with_sacct() {
        diff <(scmt usage --json | jq -r '.[] | "\(.user) \(.coreHours * 3600 | round)"' | sort) \
            <(on master sacct --allusers --allocations --duplicates --noheader --parsable2 --starttime now-1days --format user,cputimeraw |
                awk -F '|' '{ sum[$1] += $2 } END { for (user in sum) print user, sum[user] }' | sort)
    }
    eventually 60 agrees_with_sacct
}

@test "where the disk has no quotas, a student who fills it is stopped with room to spare" {
    on master sh -c 'mkdir /srv/small && mount -t tmpfs -o size=200m,mode=1777 tmpfs /srv/small
        systemd-run --quiet --unit small /usr/local/lib/scmt/disk-shares /srv/small'
    run ! as s5 'while head -c 1M /dev/zero >>/srv/small/much; do sleep 0.15; done'
    eventually 10 on master sh -c 'journalctl --unit small | grep "s5 has more than their share"'
    (($(on master df --output=avail --block-size=1M /srv/small | tail -n 1) >= 25))
    as s6 'head -c 10M /dev/zero >/srv/small/some'
    as s5 'rm /srv/small/much'
}
