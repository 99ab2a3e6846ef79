# shellcheck shell=bash
# Keeps a node's state in Slurm in sync with SCMT's. A drain that the admin made in Slurm is left alone.

# Steps and the watchdog each read a state and then change it.
exec 8>>/run/scmt-slurm-states.lock
flock 8

# node_field NAME FORMAT: empty for a node that Slurm does not know.
node_field() {
    sinfo --noheader --all --Node --nodes "$1" --format "$2"
}

# close_node NAME REASON: its jobs run on, and it gets no more.
close_node() {
    local standing
    standing=$(node_field "$1" '%t %E')
    # reopen-node would end these drains.
    [[ ! $standing || ($standing == @(drain|drng)* && $standing != *\ @('SlurmdSpoolDir is full'|'Duplicate job'*|'Prolog error')) ]] ||
        scontrol update NodeName="$1" State=DRAIN Reason="scmt: $2"
}

# give_up_node NAME REASON: its jobs count as lost, and may start elsewhere at once. It stays as open or closed as it was.
give_up_node() {
    local standing
    standing=$(node_field "$1" '%t %E')
    case $standing in
        '' | down*) ;;
        dr*)
            scontrol update NodeName="$1" State=DOWN Reason="${standing#* }"
            scontrol update NodeName="$1" State=DRAIN Reason="${standing#* }"
            ;;
        *)
            scontrol update NodeName="$1" State=DOWN Reason="scmt: $2"
            scontrol update NodeName="$1" State=RESUME
            ;;
    esac
}

# open_node NAME
open_node() {
    local standing
    standing=$(node_field "$1" '%t %E')
    case $standing in
        '') fail "Slurm does not know $1 yet." ;;
        dr*' scmt: '* | dr*' Low '* | down*)
            # A new controller opens a node that it has not heard from yet, and still reports an error.
            scontrol update NodeName="$1" State=RESUME || [[ $(node_field "$1" %t) == !(''|dr*|down*) ]]
            ;;
    esac
}

# is_powered_down NAME: whether Slurm's power saving has the node, also while it goes down or comes up.
is_powered_down() {
    [[ $(sinfo --noheader --all --Node --nodes "$1" --Format StateComplete:100) == *power@(ed|ing)_* ]]
}
