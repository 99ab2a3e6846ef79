#!/usr/bin/env bats
# The manual's commands, as it prints them, by a newcomer, a teacher, a student and an admin. The tests run in order.
# shellcheck disable=SC2016,SC2034,SC2088
# bats file_tags=slow
load ../helpers
load ../jobs
load ../manual

setup_file() {
    fresh_master
    lab power-on master-2
    lab install master-2
    change_factory_password master-2
    for host in master master-2; do put $host /etc/sudoers.d/zz-reader 440 <<<'odroid ALL=(ALL) NOPASSWD: ALL'; done
    as odroid 'ssh-keygen -q -t ed25519 -N "" -f ada && ssh-keygen -q -t ed25519 -N "" -f bo'
}

# Nothing is typed, unless a test says so.
setup() {
    exec </dev/null
}

@test "a newcomer gets from the package to an MPI program" {
    follow start/getting-started 'scmt init' '1,2d; s/$/ \&\& exit 1 || test $? = 2/'
    follow start/getting-started '--interface eth1'
    lab power-on board-{1..8}
    follow start/getting-started 'scmt wait' 's/--nodes 3/--nodes 8/'
    run -0 follow start/getting-started openmpi
    echo "$output"
    [[ $output == *'rank 15 of 16 on node-8'* ]]
    follow README.md 'scmt init' '1,2d'
    follow README.md 'scmt nodes'
    follow start/troubleshooting 'scmt doctor'
    follow start/boards 'password node-3'
    as odroid 'sudo scmt recovery-key >recovery.txt'
    follow start/boards key-file
    follow start/boards 'scmt doctor'
    follow start/boards --report
}

@test "an admin works on many nodes" {
    as odroid 'echo setting >app.conf'
    follow tasks/many-nodes uptime 's/^sudo scmt ssh.*/& <<<exit/'
    follow tasks/many-nodes 'group add'
    follow README.md 'exec -b'
    scmt group add left 'node-[1-2]'
    follow README.md export
    follow tasks/cluster-file export
    save_block tasks/cluster-file yaml 'ada: {}' /root/example.yaml
    scmt apply --dry-run example.yaml
    follow tasks/cluster-file install-package
    follow tasks/cluster-file --check
    follow tasks/writing-steps new-plugin
    follow tasks/writing-steps install-plugin
    holds node-2 /etc/greeter.txt 'Hej from node-2!'
}

@test "an admin watches the cluster" {
    follow tasks/monitoring dashboard 's/^sudo scmt top/timeout --foreground 3 &/; s/ *# a live.*/ || test $? = 124/'
    follow tasks/monitoring 'scmt benchmark'
    # More ranks than the machine has cores would take hours.
    scmt drain 'node-[2-8]'
    scmt install-plugin hpl --set memory=20M
    follow tasks/monitoring --hpl
    scmt resume 'node-[2-8]'
    follow tasks/network 'scmt network'
    save_block tasks/tree yaml fan-out /etc/scmt/conf.d/relay.yaml
    follow reference/configuration 'reload scmtd'
    follow tasks/tree 'scmt tree'
    start_mail_server
    put master /etc/scmt/conf.d/alerts.yaml <<<"{alerts: {email: me@example.org}, smtp: {server: 'localhost:2525'}}"
    follow tasks/alerts 'alerts test'
    follow tasks/alerts silence
    follow reference/api header 's/^curl/& --fail/'
    follow reference/trust 'token list'
}

@test "a teacher adds a class, with queues and a policy" {
    follow tasks/users '--key ada.pub'
    as odroid 'printf "name,key\nada,%s\nbo\n" "$(cat ada.pub)" >class.csv; printf "First name,Email address\nCy,cy@example.org\n" >moodle.csv'
    follow tasks/users class.csv
    follow tasks/users moodle.csv
    follow tasks/jobs 'install-plugin slurm'
    follow README.md squares.pln
    as ada 'printf "#!/bin/sh\necho simulated \$*\n" | tee simulate >exercise; chmod +x simulate exercise'
    follow tasks/jobs 'queue set' 's/^scmt submit.*/sudo -iu ada\n&/'
    save_block tasks/policies '' office.policy /home/odroid/office.policy
    follow tasks/policies 'policy set'
    scmt policy clear 'node-[7-8]'
}

@test "a student runs jobs, MPI programs, a sweep and a framework" {
    follow tasks/mpi 'or mpich'
    READER=mpiuser follow tasks/mpi hybrid.f90
    READER=ada
    follow tasks/jobs simulate 's/follow 1/follow "$(scmt jobs --json | jq "last.id")"/'
    as ada 'cp /usr/share/scmt/examples/hello.c .'
    follow tasks/mpi mpicc
    follow tasks/mpi srun
    follow tasks/sweeps squares.pln
    install_on master python3
    follow tasks/frameworks framework.py
    follow tasks/jobs usage
}

@test "an admin installs, tunes and removes plugins" {
    follow tasks/mpi uid=2100
    follow tasks/plugins 'munin openmpi'
    follow tasks/munin 'install-plugin munin'
    follow tasks/ganglia install-plugin
    scmt exec -- systemd-run --quiet perl -MIO::Socket -e 'my $s = IO::Socket::INET->new(LocalPort => 80, Listen => 9);
        while ($c = $s->accept) { sysread $c, $_, 9999; print $c "HTTP/1.0 200 OK\r\n\r\nhello\n"; close $c }'
    follow tasks/haproxy install-plugin 's/^curl/& --fail/'
    scmt uninstall-plugin haproxy
    follow tasks/munin port=8080
    follow tasks/plugins 'plugins hadoop' '$d'
    follow tasks/plugins '--on @left' 's/hadoop/greeter/'
    follow tasks/plugins uninstall-plugin 's/hadoop/greeter/'
}

@test "an admin drains, reboots, renumbers, replaces and removes nodes" {
    follow tasks/upkeep 'scmt drain'
    follow tasks/upkeep 'reboot @all' 's/@all/node-1/'
    follow tasks/upkeep 'upgrade @all'
    follow tasks/upkeep locate '/locate/d; s/node-17/node-7/'
    follow tasks/upkeep remove-device
    follow reference/trust 'scmt approve' "s/00:1e:06:30:0a:07/$(mac_of board-10)/"
    lab power-off "$(board_of node-4)"
    eventually 30 node_is node-4 .health down
    follow start/boards replace-device 's/node-3 00/node-4 00/'
    lab power-on board-9
    settle 7
}

@test "a second master observes the first, and is its remote client" {
    put master /etc/scmt/conf.d/remote.yaml <<<'remote: {address: 0.0.0.0}'
    on master systemctl reload scmtd
    follow tasks/clusters 'token create'
    fingerprint=$(scmt certificate) token=$(as odroid 'cat north.token')
    TERMINAL_HOST=master-2
    follow reference/trust SCMT_HOST "s/master.example.org/198.51.100.2/; s/=fingerprint/=$fingerprint/; s/=token/=$token/"
    lab unplug master-2
    on master-2 scmt init --interface eth1
    put master-2 /home/odroid/north.token <<<"$token"
    follow tasks/clusters 'cluster add' "s/north.example.org/198.51.100.2/; s/FINGERPRINT/$fingerprint/"
    follow tasks/clusters 'scmt clusters'
    lab power-off master-2
}

@test "a lost master comes back from its backup, and the cluster is switched off" {
    on master mkdir -p /media/disk
    follow tasks/backup 'scmt backup'
    on master cp /media/disk/cluster.tar.gz /srv/common/
    lab reflash master
    lab install
    change_factory_password master
    put master /etc/sudoers.d/zz-reader 440 <<<'odroid ALL=(ALL) NOPASSWD: ALL'
    on master install -D /srv/common/cluster.tar.gz /media/disk/cluster.tar.gz
    install_on master mariadb-server
    follow reference/configuration scmt@localhost
    follow tasks/backup 'restore /media' '/from-nodes/d'
    follow tasks/backup only-user-files
    settle 7
    follow tasks/upkeep poweroff <<<y
}

@test "the blocks that are left need other equipment, and are these" {
    diff <(pages_left) - <<'END'
README.md 1
docs/start/boards.md 1
docs/tasks/hadoop.md 3
docs/tasks/kubernetes.md 4
docs/tasks/munin.md 1
docs/tasks/network-boot.md 3
docs/tasks/plugins.md 1
docs/tasks/power.md 2
docs/tasks/repository.md 2
docs/tasks/standby.md 2
docs/tasks/storage.md 2
docs/reference/configuration.md 2
END
}
