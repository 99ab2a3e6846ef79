# shellcheck shell=bash
# What the tests of jobs and sweeps share.

# slurm_cluster NODES: two slots on each, and the users ada and bob.
slurm_cluster() {
    fresh_cluster "$1"
    scmt install-plugin slurm --set slots=2
    scmt user add ada
    scmt user add bob
    eventually 30 idle_slots $(($1 * 2))
}

# idle_slots COUNT: on nodes that answer.
idle_slots() {
    [[ $(on master sinfo --noheader --responding --format %C | cut -d / -f 2) == "$1" ]]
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
    scmt jobs --json | jq -e 'all(.state != "queued" and .state != "running")'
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
