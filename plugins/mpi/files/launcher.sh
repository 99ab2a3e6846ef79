#!/bin/bash
# launcher.sh FLAVOUR compile|run|build|mpirun ARGUMENT...: behind ~/openmpi-run, mpicc and their kin. Written by SCMT.
# The master may be a PC and the boards ARM, so the work is done on a member.
set -euo pipefail
flavour=$1 verb=$2
shift 2
called=$flavour-$verb
[[ $verb != build ]] || called=$1
[[ $verb != mpirun ]] || called=mpirun
home=${BASH_SOURCE[0]%/.mpi/*}
source "$home/.mpi/$flavour/flavour.sh"

fail() {
    echo "$called: $*" >&2
    exit 2
}

usage() {
    echo "usage: ~mpiuser/$flavour-compile SOURCE... -o PROGRAM [COMPILER-OPTION...]"
    echo "       ~mpiuser/$flavour-run [-n RANKS] PROGRAM [ARGUMENT...]"
    echo "In a mixed cluster, MPI_LIKE=NODE picks the members that are like that node."
    echo "MPI_NODES=N uses only the first N members."
    echo "In a Slurm job, it runs a rank for each of the job's tasks."
    exit "$1"
}

# Prints the hosts file, and in its form the nodes that Slurm would switch on for a job.
candidates() {
    local name count state
    cat "$home/$flavour.hosts"
    has_slurm || return 0
    while read -r name count state; do
        [[ $state != *[~#%] || ! -e $home/.mpi/$flavour/platforms/$name ]] || echo "$name:$count"
    done < <(sinfo --noheader --Node --format '%N %c %t')
}

# Sets members and cores: the largest set that can share a program. Names the others.
choose_members() {
    local -A platform_of cores_of total
    local names=() name count platform best=''
    while IFS=' :=' read -r name count; do
        platform=unknown
        [[ ! -e $home/.mpi/$flavour/platforms/$name ]] || platform=$(<"$home/.mpi/$flavour/platforms/$name")
        names+=("$name")
        platform_of[$name]=$platform
        cores_of[$name]=${count#*=}
        total[$platform]=$((${total[$platform]-0} + 1))
        [[ $best ]] && ((total[$platform] <= total[$best])) || best=$platform
    done < <(candidates)
    [[ $best ]] || fail "no member has $flavour yet. See: scmt nodes"
    if [[ ${MPI_LIKE-} ]]; then
        best=${platform_of[$MPI_LIKE]-}
        [[ $best ]] || fail "MPI_LIKE names $MPI_LIKE, which is not in ~mpiuser/$flavour.hosts."
    fi

    [[ ${MPI_NODES:-1} =~ ^[1-9][0-9]*$ ]] || fail "MPI_NODES is a number of nodes, from 1 up."
    members=() cores=0
    for name in "${names[@]}"; do
        if [[ ${MPI_NODES-} == "${#members[@]}" ]]; then
            break
        elif [[ ${platform_of[$name]} == "$best" ]]; then
            members+=("$name:${cores_of[$name]}")
            cores=$((cores + ${cores_of[$name]}))
        else
            echo "$called: leaving out $name (${platform_of[$name]}), which cannot share a program with $best." >&2
        fi
    done
}

must_be_shared() {
    [[ $(realpath -m -- "$1")/ == /cluster/* ]] ||
        fail "the nodes cannot see $1. Keep it under /cluster, for example in your home there."
}

has_slurm() {
    [[ -e /etc/slurm/scmt-enforcement.conf ]]
}

# The folder that a member is to work in.
shared_directory() {
    if [[ $(pwd -P)/ == /cluster/* ]]; then pwd -P; else echo "$home"; fi
}

by_ssh() {
    local directory name settings=(SCMT_MPI_MEMBER=1)
    directory=$(shared_directory)
    for name in "${!OMP_@}"; do
        settings+=("$name=${!name}")
    done
    local command=(env "${settings[@]}" "$@")
    # A terminal on the member lets Ctrl-C reach the ranks.
    local terminal=-T
    [[ -t 0 && -t 1 ]] && terminal=-t
    exec ssh "$terminal" -o BatchMode=yes -o LogLevel=ERROR -o ConnectTimeout=10 -o ServerAliveInterval=5 \
        "${members[0]%:*}" "cd ${directory@Q} && exec ${command[*]@Q}"
}

# Sets offered, nodes and others: the cores and the count of the members that take Slurm's jobs, and the other nodes.
ask_slurm() {
    local name count state
    offered=0 nodes=0 others=''
    while read -r name count state; do
        if [[ " ${members[*]}" == *" $name:"* && $state =~ ^(idle|mix|alloc|comp|plnd)[~#%+-]?$ ]]; then
            offered=$((offered + count)) nodes=$((nodes + 1))
        else
            others+=${others:+,}$name
        fi
    done < <(sinfo --noheader --Node --format '%N %c %t')
    ((nodes > 0)) || fail "no member with $flavour takes Slurm's jobs now. See: sinfo"
}

# by_slurm CORES NODES COMMAND...: the command runs once, on the first node, as a batch script would.
by_slurm() {
    cd "$(shared_directory)"
    exec salloc --quiet --job-name "$called" --ntasks "$1" ${2:+--nodes "$2" --distribution cyclic} ${others:+--exclude "$others"} \
        /usr/bin/srun --interactive --preserve-env --mpi none "${@:3}"
}

# on_a_member CORES COMMAND...
on_a_member() {
    [[ ! ${SLURM_JOB_ID-} ]] || exec "${@:2}"
    choose_members
    has_slurm || by_ssh "${@:2}"
    ask_slurm
    by_slurm "$1" 1 "${@:2}"
}

# build PROGRAM ARGUMENT...: make, or a compiler.
build() {
    must_be_shared "$PWD"
    on_a_member 1 "/usr/bin/$1" "${@:2}"
}

# mpirun ARGUMENT...: the flavour's own, with all of its options.
mpirun() {
    local ranks='' argument previous=''
    must_be_shared "$PWD"
    for argument; do
        [[ $ranks || ! $previous =~ ^--?np?$ || ! $argument =~ ^[1-9][0-9]{0,5}$ ]] || ranks=$argument
        previous=$argument
    done
    choose_members
    if has_slurm; then
        ask_slurm
        ranks=${ranks:-$offered}
        SCMT_MPI=$flavour by_slurm "$((ranks < offered ? ranks : offered))" '' "/usr/bin/mpirun.$flavour" "$@"
    fi
    mpirun_command "$(IFS=, && echo "${members[*]}")"
    by_ssh "${launch[@]}" "$@"
}

compile() {
    local compiler=mpicc argument previous=''
    for argument; do
        case $argument in
            *.[fF] | *.[fF][0-9][0-9] | *.for) compiler=mpif90 ;;
            *.cc | *.cpp | *.cxx | *.C) [[ $compiler == mpif90 ]] || compiler=mpicxx ;;
        esac
        if [[ $previous == -o || (-f $argument && $argument != /usr/*) ]]; then
            must_be_shared "$argument"
        fi
        previous=$argument
    done
    on_a_member 1 "$compiler.$flavour" "$@"
}

run() {
    local ranks=''
    if [[ $1 == -n || $1 == -np ]]; then
        [[ ${2-} =~ ^[1-9][0-9]{0,5}$ ]] || fail "$1 needs a number of ranks, as in: $1 4"
        ranks=$2
        shift 2
    fi
    [[ $# -gt 0 && $1 != -* ]] || usage 2 >&2
    local program=$1
    if [[ -f $program && $program != /usr/* && $program != /bin/* ]]; then
        must_be_shared "$program"
        program=$(realpath -- "$program")
    elif [[ $program == */* && $program != /usr/* && $program != /bin/* ]]; then
        fail "there is no $program. Build it with: ~mpiuser/$flavour-compile SOURCE -o $program"
    fi
    local launch
    if [[ ${SLURM_JOB_ID-} ]]; then
        launch_in_job "${ranks:-${SLURM_NTASKS:-1}}"
        exec "${launch[@]}" "$program" "${@:2}"
    fi
    choose_members
    if has_slurm; then
        ask_slurm
        ranks=${ranks:-$offered}
        cores=$ranks
        [[ ! ${OMP_NUM_THREADS-} =~ ^[1-9][0-9]{0,3}$ ]] || cores=$((ranks * OMP_NUM_THREADS))
        # Few ranks use few nodes, and can have no more cores than those have.
        ((ranks >= nodes)) || offered=$((offered * ranks / nodes))
        by_slurm "$((cores < offered ? cores : offered))" "$((ranks < nodes ? ranks : nodes))" \
            bash "${BASH_SOURCE[0]}" "$flavour" run -n "$ranks" "$program" "${@:2}"
    fi
    launch_command "${ranks:-$cores}" "$(IFS=, && echo "${members[*]}")"
    by_ssh "${launch[@]}" "$program" "${@:2}"
}

case ${1-} in
    '') usage 2 >&2 ;;
    -h | --help) usage 0 ;;
    *) "$verb" "$@" ;;
esac
