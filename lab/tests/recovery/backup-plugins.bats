#!/usr/bin/env bats
# What plugins' servers keep on the master comes back after its loss.
# bats file_tags=slow
load ../helpers
load ../standby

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

@test "a standby that has taken over gets the NameNode from a backup, and keeps its newer database" {
    lab power-on master-2
    lab install master-2
    invite_and_join master master-2
    scmt backup --no-user-files /cluster/backup
    scmt group add newer node-1
    lab power-off master
    eventually 90 serves master-2
    run settle 1
    [[ $output == *'Restore it from a backup'* ]]
    run -1 scmt backup --no-user-files /cluster/backup
    [[ $output == *'the backup lacks HDFS'*/cluster/backup.incomplete* ]]

    scmt restore --only-plugin-data /cluster/backup
    scmt retry master
    eventually 150 on master-2 su - hduser -c 'hdfs dfs -cat more | grep -x later'
    [[ $(scmt nodeset --fold @newer) == node-1 ]]
    run -2 scmt restore --only-plugin-data /cluster/backup
    [[ $output == *"no plugin's data that this master lacks"* ]]
}
