#!/bin/bash
# An earlier SCMT gave each file at most as many copies as there were members, for good. This raises those, once.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/host.sh"

[[ ! -e $SCMT_STATE_DIR/full-replication && -s $SCMT_MEMBERS_FILE ]] || exit 0

export LC_ALL=C.UTF-8
_as_user_limit=120 hdfs dfsadmin -safemode wait ||
    fail "HDFS is read-only until its DataNodes are back, so the older files cannot be given their copies yet."
# Hadoop takes a name as a pattern. With -q it lists a line break as "?", which stays one.
hdfs dfs -ls -R -q / |
    awk -v wanted="$SCMT_SETTING_REPLICATION" '/^-/ && $2 < wanted { print substr($0, index($0, " /") + 1) }' |
    sed 's/[][{}*\\]/\\&/g' |
    (cd / && as_user hduser xargs --no-run-if-empty --delimiter '\n' \
        "$hadoop_home/bin/hdfs" dfs -setrep "$SCMT_SETTING_REPLICATION" >/dev/null)
touch "$SCMT_STATE_DIR/full-replication"
