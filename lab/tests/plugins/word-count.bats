#!/usr/bin/env bats
# One job on Hadoop. hadoop.bats has the rest.
load ../helpers
load ../../hadoop/tests

@test "Hadoop counts words" {
    "$LAB/hadoop-archive" "$BATS_FILE_TMPDIR/hadoop.tar.gz"
    fresh_cluster 1
    lab serve "$BATS_FILE_TMPDIR/hadoop.tar.gz"
    scmt install-plugin hadoop --set archive=http://mirror.lab/files/hadoop.tar.gz \
        --set "checksum=$(sha256sum <"$BATS_FILE_TMPDIR/hadoop.tar.gz" | cut -d ' ' -f 1)"
    as hduser "echo board cable board | hdfs dfs -put - words && timeout 400 yarn jar $examples wordcount words counts"
    [[ $(as hduser "hdfs dfs -cat 'counts/part-*'") == $'board\t2\ncable\t1' ]]
}
