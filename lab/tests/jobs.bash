# shellcheck shell=bash disable=SC2016
# What the tests of jobs and sweeps share.

# slurm_cluster NODES [OPTION...]: two slots on each, and the users ada and bob.
slurm_cluster() {
    fresh_cluster "$1"
    scmt install-plugin slurm --set slots=2 "${@:2}"
    scmt user add ada
    scmt user add bob
    eventually 30 idle_slots $(($1 * 2))
}

# idle_slots COUNT: on nodes that answer.
idle_slots() {
    [[ $(on master sinfo --noheader --responding --format %C | cut -d / -f 2) == "$1" ]]
}

# plain_job_is SLURM-ID STATE
plain_job_is() {
    [[ $(as ada "squeue --noheader --states all --jobs $1 --format %T") == "$2" ]]
}

slurm_is_empty() {
    finds_nothing on master sh -c 'squeue --noheader | grep .'
}

# job_field ID JQ-PATH
job_field() {
    scmt jobs --json "$1" | jq -r ".[0]$2"
}

# job_is ID JQ-PATH VALUE
job_is() {
    [[ $(job_field "$1" "$2") == "$3" ]]
}

no_job_is_open() {
    scmt jobs --json | jq -e 'all(.state | IN("done", "failed", "cancelled"))'
}

# submit_many USER COUNT QUEUE COMMAND: by the API, which spares starting scmt that often.
submit_many() {
    jq -nc --arg queue "$3" --arg line "$4" '{$queue, words: [$line]}' | as "$1" "cat >.order
        for _ in \$(seq $2); do curl -sf --header @<(echo Authorization: Bearer \$(<.config/scmt/token)) --json @.order localhost:7269/api/v1/submit; done" >/dev/null
}

# plan USER NAME <TEXT
plan() {
    as "$1" "cat >$2"
}

# sweep_is ID JQ-TEST
sweep_is() {
    scmt sweep list --json | jq -e ".[] | select(.id == $1) | $2"
}

# Makes /cluster/marked NAME SECONDS|FILE, a job that runs for that long, or until that file is there.
# Each attempt leaves a start mark, a mark for each moment that it lives, and an end mark.
put_marked_job() {
    on master install -m 666 /dev/null /srv/common/marks
    put master /cluster/marked 755 <<'END'
#!/bin/bash
mark() { echo "$name $HOSTNAME.$$.$began $1" >>/srv/common/marks; }
name=$1 began=$EPOCHSECONDS
mark start
until if [[ $2 == /* ]]; then [[ -e $2 ]]; else ((SECONDS >= $2)); fi; do
    sleep 0.5
    mark lives
done
mark end
END
}

# overlaps <MARKS: names each attempt that left a mark after a later one had started.
overlaps() {
    awk '$3 == "start" { latest[$1] = $2 } $2 != latest[$1] && !told[$2]++ { print $1 ": " $2 " ran beside " latest[$1] }'
}

no_attempts_overlap() {
    local marks
    marks=$(on master cat /srv/common/marks)
    [[ $marks ]] && diff /dev/null <(overlaps <<<"$marks")
}

# attempts_are NAME STARTS ENDS
attempts_are() {
    [[ $(on master awk -v name="$1" '$1 == name { count[$3]++ } END { print count["start"] + 0, count["end"] + 0 }' /srv/common/marks) == "$2 $3" ]]
}

# reason_has ID TEXT
reason_has() {
    local reason
    reason=$(job_field "$1" .reason)
    echo "$reason"
    [[ $reason == *"$2"* ]]
}
