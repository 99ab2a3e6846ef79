#!/usr/bin/env bats
# The first release installs Hadoop on one board, and is then upgraded. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers
load ../../hadoop/tests

servers() {
    on master systemctl show --property MainPID hadoop-namenode hadoop-resourcemanager
}

has_ports() {
    (($(ports_of "$1" | wc -l) >= $2))
}

setup_file() {
    released=$("$LAB/release-package" cc0671d)
    "$LAB/hadoop-archive" "$BATS_FILE_TMPDIR/hadoop.tar.gz"
    lab up
    lab install "$released"
    lab serve "$BATS_FILE_TMPDIR/hadoop.tar.gz"
    scmt init --interface eth1
    add_boards 1
    scmt install-plugin hadoop --set archive=http://ada:hunter2@mirror.lab/files/hadoop.tar.gz
    as hduser 'mkdir old && for name in plain "a[1]*{b,c}" "back\\slash" "$(printf "two\nlines")"; do echo text >"old/$name"; done
        hdfs dfs -put old old && echo text | LC_ALL=C.UTF-8 hdfs dfs -put - "old/två ord" && echo text | hdfs dfs -Ddfs.replication=5 -put - five'
}

@test "the upgrade shuts other users out, and a job that is running finishes" {
    [[ $(reached_from master nobody 10.46.1.1/8020) ]]
    before=$(servers)
    start_job pi 1 1000000000
    lab install
    settle 1
    finish_job
    as hduser 'grep "Estimated value of Pi is 3.14" job.log'
    [[ $(servers) == "$before" && $(lab mirror-log | grep -c 'GET /files/hadoop.tar.gz') == 1 ]]
    only_hduser_and_root_reach master node-1
    # The job's own master has taken any ports, as it did in that release, and ends a moment after the job.
    eventually 60 on node-1 sh -c '! pgrep -f "[M]RAppMaster"'
    only_hduser_and_root_reach node-1 master
}

@test "older files ask for all their copies, whatever their names, and none loses any" {
    [[ $(ask_hdfs 'webhdfs/v1/user/hduser/old?op=LISTSTATUS' | jq -c '[.FileStatuses.FileStatus[].replication]') == '[3,3,3,3,3]' ]]
    ask_hdfs 'webhdfs/v1/user/hduser/five?op=GETFILESTATUS' | jq -e '.FileStatus.replication == 5'
}

@test "root on a machine that is no node is refused, even with the nodes' own rules" {
    lab power-on master-2
    on master-2 sh -c 'ip address add 10.46.200.1/16 dev eth1 && ip link set eth1 up'
    install_on master-2 nftables
    on node-1 sed 's/flags owner;//' /etc/scmt-firewalls/hadoop.nft | on master-2 nft --file /dev/stdin
    # shellcheck disable=SC2046
    [[ $(reached_from master-2 root 10.46.1.1/22 $(ports_of master) $(ports_of node-1)) == 10.46.1.1/22 ]]
    lab power-off master-2
}

@test "the doors stay shut when the firewall is flushed or restarted, and after a reboot" {
    for host in master node-1; do
        on $host sh -c 'nft flush ruleset && systemctl restart nftables && systemctl reload nftables'
    done
    only_hduser_and_root_reach master node-1
    only_hduser_and_root_reach node-1 master
    board=$(board_of node-1)
    lab power-off master "$board"
    lab power-on master "$board"
    eventually 60 scmt nodes
    settle 1
    eventually 180 has_ports master 8
    eventually 180 has_ports node-1 8
    only_hduser_and_root_reach master node-1
    only_hduser_and_root_reach node-1 master
}
