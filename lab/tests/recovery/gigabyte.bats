#!/usr/bin/env bats
# More output than the daemon could hold.
# shellcheck disable=SC2016 # Single quotes are for awk in the lab.
# bats file_tags=slow
load ../helpers

setup_file() {
    fresh_cluster 3
}

# resident_kb PID
resident_kb() {
    on master awk '$1 == "VmRSS:" { print $2 }' "/proc/$1/status"
}

@test "a gigabyte of output passes through a daemon with a quarter of that" {
    pid=$(daemon_pid)
    before=$(resident_kb "$pid")
    [[ $(on master bash -c 'scmt exec -N -- head -c 340000000 /dev/zero | wc -c') == 1020000000 ]]
    (($(resident_kb "$pid") - before < 60000))
}
