# shellcheck shell=bash
# Written by SCMT; edits are overwritten. Finds processes, for the prolog and the epilog.
export PATH=/usr/sbin:/usr/bin:/sbin:/bin

# having NAME=VALUE: the ids of the processes with that in their environment.
having() {
    grep --files-with-matches --no-messages --null-data --line-regexp "$1" /proc/[0-9]*/environ | cut -d / -f 3
}

# owned_by UID PID...: those of them that are that user's.
owned_by() {
    local pid
    for pid in "${@:2}"; do
        ! grep -qs "^Uid:\s$1\s" "/proc/$pid/status" || echo "$pid"
    done
}

# jobs_here [,STATE]: a line for each job that runs here, with its user's UID and its id.
jobs_here() {
    squeue --noheader --all --nodelist "$SLURMD_NODENAME" --states "configuring,running,suspended,stopped${1-}" --format '%U %A'
}

# The UIDs of the accounts whose logins SCMT controls. Hadoop's daemons are no logins.
controlled_accounts() {
    awk -F: '$7 ~ /slurm\/login-shell$/ && $1 != "hduser" { print $3 }' /etc/passwd
}
