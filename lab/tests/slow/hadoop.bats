#!/usr/bin/env bats
# One cluster, through the life of the plugin: the tests run in order.
# shellcheck disable=SC2016

load ../helpers

archive=http://mirror.lab/files/hadoop.tar.gz

setup_file() {
    "$BATS_TEST_DIRNAME/../../hadoop-archive" "$BATS_FILE_TMPDIR/hadoop.tar.gz"
    fresh_cluster 2
    lab serve "$BATS_FILE_TMPDIR/hadoop.tar.gz"
}

# count_words OUTPUT-FOLDER
count_words() {
    as hduser "timeout 400 yarn jar \$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-examples-*.jar wordcount words $1"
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

@test "word count runs on YARN" {
    read -r sum _ < <(sha512sum "$BATS_FILE_TMPDIR/hadoop.tar.gz")
    scmt install-plugin hadoop --set "archive=$archive" --set "checksum=$sum"
    workers_are node-1 node-2
    [[ $(setting dfs.replication) == 2 ]]
    as hduser 'echo board cable board | hdfs dfs -put - words'
    count_words first
}

@test "hduser logs in to the nodes without a password" {
    [[ $(as hduser 'ssh -o BatchMode=yes node-2 id -gn') == hadoop ]]
}

@test "a new board becomes a worker, from the master's copy of the archive" {
    lab power-on board-3
    settle 3
    eventually 60 workers_are node-1 node-2 node-3
    [[ $(setting dfs.replication) == 3 ]]
    [[ $(lab mirror-log | grep -c 'GET /files/hadoop.tar.gz') == 1 ]]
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

@test "uninstalling leaves nothing running, and installing again finds the same files" {
    before=$(cluster_id)
    scmt uninstall-plugin hadoop
    for host in master node-1 node-2 node-3; do
        run --separate-stderr on "$host" pgrep --full 'org[.]apache[.]hadoop'
        [[ $status == 1 && $output == '' ]]
    done
    scmt install-plugin hadoop --set "archive=$archive"
    [[ $(cluster_id) == "$before" ]]
    as hduser 'timeout 120 hdfs dfsadmin -safemode wait'
    [[ $(as hduser 'hdfs dfs -cat words') == 'board cable board' ]]
}

@test "purging removes the data" {
    scmt uninstall-plugin hadoop --purge
    for host in master node-1 node-2 node-3; do
        on "$host" test ! -e /var/lib/scmt-hadoop
    done
}
