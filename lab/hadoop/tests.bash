# shellcheck shell=bash disable=SC2016
# What the Hadoop tests share.

examples='$HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-examples-*.jar'

# start_job ARGUMENT...: one of the examples, which writes to hduser's job.log. Returns once its master listens.
start_job() {
    on master systemd-run --quiet --collect --unit job su - hduser -c "yarn jar $examples $* >job.log 2>&1"
    eventually 180 as hduser 'grep "running in uber mode" job.log'
}

finish_job() {
    eventually 400 on master sh -c '! systemctl is-active job'
    as hduser 'grep "completed successfully" job.log || ! grep -v "^[[:space:]]" job.log'
}

# ask_hdfs PATH: of the NameNode's web server, as root.
ask_hdfs() {
    on master curl --fail --silent "http://10.46.1.1:9870/$1"
}

# has_copies FILE COUNT: of hduser's, on nodes that are live and stay.
has_copies() {
    [[ $(ask_hdfs "fsck?ugi=hduser&path=/user/hduser/$1&files=1&blocks=1") == *" Live_repl=$2"* ]]
}

# ports_of HOST: each ADDRESS/PORT on which a program of hduser's listens there.
ports_of() {
    local own
    own=$(on "$1" getent ahostsv4 "$1" | awk '{ print $1; exit }')
    on "$1" ss --no-header --listening --tcp --numeric --extended | awk '/ uid:2002 / { print $4 }' |
        sed -E "s/^(0.0.0.0|\*|\[::\]):/$own:/; s,:([0-9]+)$,/\1,"
}

# reached_from HOST USER ADDRESS/PORT...: prints those that take a connection.
reached_from() {
    on "$1" runuser --user "$2" -- bash -c 'for to; do
        if timeout 5 bash -c ": <>/dev/tcp/$to" 2>/dev/null; then echo "$to"; fi
    done' bash "${@:3}"
}

# only_hduser_and_root_reach HOST OTHER-HOST...: every port of the first, from itself and from the others.
only_hduser_and_root_reach() {
    local from ports
    mapfile -t ports < <(ports_of "$1")
    ((${#ports[@]} >= 7))
    for from; do
        diff <(reached_from "$from" nobody "${ports[@]}") /dev/null
        diff <(reached_from "$from" hduser "${ports[@]}") <(printf '%s\n' "${ports[@]}")
        diff <(reached_from "$from" root "${ports[@]}") <(printf '%s\n' "${ports[@]}")
        mapfile -t ports < <(printf '%s\n' "${ports[@]}" | grep -v ^127)
    done
}
