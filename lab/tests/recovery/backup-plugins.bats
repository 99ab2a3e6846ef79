#!/usr/bin/env bats
# What plugins' servers keep on the master comes back after its loss.
# bats file_tags=slow
load ../helpers

setup_file() {
    "$BATS_TEST_DIRNAME/../../hadoop-archive" "$BATS_FILE_TMPDIR/hadoop.tar.gz"
    fresh_cluster 1
    lab serve "$BATS_FILE_TMPDIR/hadoop.tar.gz"
}

@test "HDFS comes back from the nodes' copy, which was taken while it ran" {
    scmt install-plugin hadoop --set archive=http://mirror.lab/files/hadoop.tar.gz
    as hduser 'echo board cable | hdfs dfs -put - words'
    scmt user add ada
    scmt doctor master --json | jq -e 'all(.check != "backup")'
    key=$(scmt recovery-key)

    lab reflash master
    lab install
    scmt restore --from-nodes --interface eth1 <<<"$key"
    settle 1
    as hduser 'timeout 120 hdfs dfsadmin -safemode wait'
    [[ $(as hduser 'hdfs dfs -cat words') == 'board cable' ]]
}

@test "a restore leaves a NameNode that is there, as it is newer" {
    scmt backup --no-user-files /root/backup
    as hduser 'echo later | hdfs dfs -put - more'
    scmt restore --force /root/backup
    eventually 90 as hduser 'hdfs dfs -cat more | grep -x later'
}
