#!/usr/bin/env bats
# One cluster, through the life of the plugin: the tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers
load ../../hadoop/tests

archive=http://ada:hunter2@mirror.lab/files/hadoop.tar.gz

setup_file() {
    "$BATS_TEST_DIRNAME/../../hadoop-archive" "$BATS_FILE_TMPDIR/hadoop.tar.gz"
    fresh_cluster 2
    lab serve "$BATS_FILE_TMPDIR/hadoop.tar.gz"
}

# count_words OUTPUT-FOLDER
count_words() {
    as hduser "timeout 400 yarn jar $examples wordcount words $1"
    words_are_counted "$1"
}

words_are_counted() {
    [[ $(as hduser "hdfs dfs -cat '$1/part-*'") == $'board\t2\ncable\t1' ]]
}

setting() {
    as hduser "hdfs getconf -confKey $1"
}

# workers_are NODE...: in the list, to HDFS and to YARN.
workers_are() {
    [[ $(as hduser 'cat $HADOOP_CONF_DIR/workers' | xargs) == "$*" ]] &&
        [[ $(as hduser 'hdfs dfsadmin -report -live' | sed -n 's/^Hostname: //p' | sort | xargs) == "$*" ]] &&
        [[ $(as hduser 'yarn node -list' | grep -oE 'node-[0-9]+:8041' | cut -d : -f 1 | sort | xargs) == "$*" ]]
}

cluster_id() {
    on master grep clusterID /var/lib/scmt-hadoop/namenode/current/VERSION
}

@test "bad settings are refused before anything changes" {
    run scmt install-plugin hadoop --set "archive=$archive" --set replication=0
    [[ $status != 0 && $output == *"replication is '0'"* ]]
    run scmt install-plugin hadoop --set archive=http://mirror.lab/files/missing.tar.gz
    [[ $status != 0 && $output == *"cannot get"* ]]
    run scmt install-plugin hadoop --set archive=/etc/passwd
    [[ $status != 0 && $output == *"is not a tar archive"* ]]
    run scmt install-plugin hadoop --set archive=/etc/passwd --set "checksum=$(printf '%064d' 0 | tr 0 a)"
    [[ $status != 0 && $output == *"has the checksum"* ]]
    on master test ! -e /cluster/home/hduser
}

@test "the archive's password reaches the server, and no message or command line" {
    # A stand-in that notes how it was called.
    put master /usr/local/bin/curl 755 <<<$'#!/bin/sh\necho "$*" >>/root/curl-calls\nexec /usr/bin/curl "$@"'
    for bad in http://ada:hunter2@mirror.lab/files/missing 'http://mirror.lab/files/missing?token=hunter2' \
        'http://bob:"hunter2"\@mirror.lab/files/[' http://ada:x@hunter2@mirror.lab/ http://ada:hunter2/x@mirror.lab/ ftp://ada:hunter2@mirror.lab/; do
        run -2 scmt install-plugin hadoop --set "archive=$bad"
        [[ $output == *archive* && $output != *hunter2* ]]
    done
    lab mirror-log | grep 'ada .*HEAD /files/missing'
}

@test "word count runs on YARN, and only hduser and root reach any port of Hadoop or of the job" {
    read -r sum _ < <(sha512sum "$BATS_FILE_TMPDIR/hadoop.tar.gz")
    scmt install-plugin hadoop --set "archive=$archive" --set "checksum=$sum"
    workers_are node-1 node-2
    on master grep -- --output.*part /root/curl-calls
    run -1 on master grep --recursive --devices=skip --exclude '*.tar' hunter2 /root/curl-calls /etc/scmt-hadoop /cluster
    as hduser 'echo board cable board | hdfs dfs -put - words'

    start_job wordcount words first
    # Held still, so that the job's ports stay open.
    on node-1 pkill -STOP --full 'MRAppMaste[r]' && busy=node-1 || busy=node-2
    on "$busy" pkill -STOP --full 'MRAppMaste[r]'
    [[ $(ports_of "$busy") == */13600* ]]
    only_hduser_and_root_reach "$busy" master
    run -124 on master timeout 15 scmt reboot "$busy"
    [[ $output == *"waits for YARN's application_"* ]]
    scmt resume "$busy"
    on "$busy" pkill -CONT --full 'MRAppMaste[r]'
    only_hduser_and_root_reach master node-1
    finish_job
    words_are_counted first
}

@test "an ordinary user cannot go by hduser's name, or read its files on a card" {
    run ! as odroid 'HADOOP_USER_NAME=hduser hdfs dfs -cat words'
    [[ $output == *'Connection refused'* ]]
    [[ $(on master curl --silent --location 'http://10.46.1.1:9870/webhdfs/v1/user/hduser/words?op=OPEN&user.name=hduser') == 'board cable board' ]]
    run -7 as odroid "curl --silent 'http://10.46.1.1:9870/webhdfs/v1/user/hduser/words?op=OPEN&user.name=hduser'"
    run -2 on node-1 runuser --user odroid ls /var/lib/scmt-hadoop /var/log/scmt-hadoop
}

@test "hduser logs in to the nodes without a password" {
    [[ $(as hduser 'ssh -o BatchMode=yes node-2 id -gn') == hadoop ]]
}

@test "a new board becomes a worker, from the master's copy of the archive, and files gain their copies" {
    as hduser 'echo one | hdfs dfs -Ddfs.replication=1 -put - single && echo one | hdfs dfs -put - log && echo two | hdfs dfs -appendToFile - log'
    has_copies words 2
    lab flash board-3 like-dietpi
    lab power-on board-3
    settle 3
    eventually 60 workers_are node-1 node-2 node-3
    eventually 60 has_copies words 3
    has_copies single 1
    [[ $(lab mirror-log | grep -c 'GET /files/hadoop.tar.gz') == 1 ]]
}

@test "hduser's tunnel reaches the pages, and one that Dropbear opens as root does not" {
    as hduser 'ssh-keygen -q -t ed25519 -N "" -f own && cat own.pub >>.ssh/authorized_keys'
    tunnel="printf 'GET /cluster HTTP/1.0\r\n\r\n' | cat - <(sleep 2) | ssh -i own -W"
    [[ $(as hduser "$tunnel master:8088 node-2") == 'HTTP/1.1 200'* ]]
    [[ $(as hduser "$tunnel master:22 node-3") == SSH-* ]]
    run ! as hduser "$tunnel master:8088 node-3"
    [[ $output == *'stdio forwarding failed'* ]]
    only_hduser_and_root_reach master node-3
}

@test "new settings take effect, and leave the NameNode running" {
    before=$(on master systemctl show --property MainPID hadoop-namenode)
    scmt install-plugin hadoop --set checkpoint-period=600 --set replication=2
    [[ $(setting dfs.namenode.checkpoint.period) == 600 ]]
    [[ $(setting dfs.replication) == 2 ]]
    [[ $(on master systemctl show --property MainPID hadoop-namenode) == "$before" ]]
}

@test "a file and word count survive the loss of a node that holds the file" {
    board=$(board_of node-1)
    lab unplug "$board"
    [[ $(as hduser 'hdfs dfs -cat words') == 'board cable board' ]]
    eventually 90 workers_are node-2 node-3
    count_words second
    lab plug "$board"
    settle 3
    eventually 180 workers_are node-1 node-2 node-3
}

@test "nodes that leave pass on their blocks first, are shut out, and can come back" {
    as hduser 'echo kept | ssh node-2 /opt/scmt-hadoop/bin/hdfs dfs -Ddfs.replication=1 -put - alone'
    scmt install-plugin hadoop --on node-1
    [[ $(as hduser 'hdfs dfs -cat alone single') == $'kept\none' ]]
    [[ $(reached_from node-2 nobody 10.46.1.1/{22,8020,8032,8088,9870}) == 10.46.1.1/22 ]]
    scmt install-plugin hadoop --on node-1,node-2
    eventually 60 has_copies words 2
}

@test "uninstalling leaves nothing running, and installing again finds the same files" {
    before=$(cluster_id)
    scmt uninstall-plugin hadoop
    for host in master node-1 node-2 node-3; do
        run --separate-stderr on "$host" pgrep --full 'org[.]apache[.]hadoop'
        [[ $status == 1 && $output == '' ]]
        said=$(on "$host" sh -c 'nft list tables; find /etc /run /cluster -name "*hadoop*" -o -name ".scmt-leaving*"; echo listed')
        [[ $said != *@(hadoop|leaving)* ]]
    done
    # Either node may hold the only copy of a block.
    scmt install-plugin hadoop --set "archive=$archive" --on node-1,node-2
    [[ $(cluster_id) == "$before" ]]
    as hduser 'timeout 120 hdfs dfsadmin -safemode wait'
    [[ $(as hduser 'hdfs dfs -cat words') == 'board cable board' ]]
}

@test "purging removes the data" {
    scmt uninstall-plugin hadoop --purge
    for host in master node-1; do
        on "$host" test ! -e /var/lib/scmt-hadoop
    done
}
