# shellcheck shell=bash
# What the steps of openmpi and mpich have in common. FLAVOUR is the plugin's name,
# and also the ending of its programs: mpicc.openmpi, mpirun.mpich.

mpi_home=/cluster/home/mpiuser
# shellcheck disable=SC2034
mpi_tools=(gcc g++ gfortran libc6-dev make openssh-client)

# put_commands FLAVOUR TEMPLATE: the template says how this flavour starts a program.
put_commands() {
    local verb flavour
    flavour=$(render "$2")
    as_user mpiuser put_file "$mpi_home/.mpi/$1/flavour.sh" <<<"$flavour"
    for verb in compile run; do
        as_user mpiuser put_file "$mpi_home/$1-$verb" 755 \
            <<<$'#!/bin/bash\n'"exec bash $mpi_home/.mpi/launcher.sh $1 $verb \"\$@\""
    done
}

# put_hosts FLAVOUR SEPARATOR: a line a member, with its name and its cores.
put_hosts() {
    awk -v separator="$2" '{ print $1 separator $4 }' "$SCMT_MEMBERS_FILE" |
        as_user mpiuser put_file "$mpi_home/$1.hosts"
}

# remove_commands FLAVOUR
remove_commands() {
    as_user mpiuser rm -rf "$mpi_home/$1"{-compile,-run,.hosts} "$mpi_home/.mpi/$1"
}

# link_commands FILE NAME...: a program of that name that the owner has in /usr/local/bin stays.
link_commands() {
    local name
    put_file /usr/local/lib/scmt/mpi-command 755 <"$SCMT_DIR/$1"
    for name in "${@:2}"; do
        [[ -e /usr/local/bin/$name ]] || ln -sf /usr/local/lib/scmt/mpi-command "/usr/local/bin/$name"
    done
}

unlink_commands() {
    find /usr/local/bin -lname /usr/local/lib/scmt/mpi-command -delete
    rm -f /usr/local/lib/scmt/mpi-{command,on-master}
}

# Plain mpicc and mpirun must be one flavour, or every process believes it is rank 0.
align_alternatives() {
    local compiler
    compiler=$(readlink /etc/alternatives/mpi) || return 0
    [[ $(readlink /etc/alternatives/mpirun) == *".${compiler##*.}" ]] ||
        update-alternatives --set mpirun "/usr/bin/mpirun.${compiler##*.}"
}

# test_ranks FLAVOUR [MPIRUN-OPTION...]: some releases ship an MPI whose processes cannot connect.
test_ranks() {
    # Not in /tmp, where a hardened board runs no program.
    local folder=/usr/local/lib/scmt/ranks-$1 ranks
    install -d -o mpiuser "$folder"
    as_user mpiuser "mpicc.$1" "$SCMT_DIR_MPI/files/ranks.c" -o "$folder/ranks"
    ranks=$(as_user mpiuser timeout 120 "mpirun.$1" "${@:2}" -n 2 "$folder/ranks" | sort | xargs) || true
    rm -r "$folder"
    [[ $ranks != '0/1 0/1' ]] ||
        fail "This system's $1 is broken: two processes should be ranks 0/2 1/2, but said '$ranks'." \
            "Use the other MPI plugin, or another release of the system."
    [[ $ranks == '0/2 1/2' ]] || fail "A test program of two ranks did not run with $1. The lines above say why."
}

# measure_speed_up FLAVOUR: times the same work on 1, 2, 4... nodes, and then on all.
measure_speed_up() {
    local program=$mpi_home/.mpi/$1/pi nodes used seconds
    [[ -s $mpi_home/$1.hosts ]] || return 0
    as_user mpiuser put_file "$program.c" <"$SCMT_DIR_MPI/files/pi.c"
    as_user mpiuser "$mpi_home/$1-compile" -O2 "$program.c" -o "$program"
    for ((nodes = 1, used = 1; used >= nodes / 2; nodes *= 2)); do
        ((nodes == 1 || used < $(wc -l <"$mpi_home/$1.hosts"))) || break
        read -r used seconds < <(MPI_NODES=$nodes as_user mpiuser "$mpi_home/$1-run" "$program") ||
            fail "The test program did not run on $nodes nodes."
        score "$used" "$seconds"
    done
}

# publish_platform FLAVOUR PACKAGE: members share a program only where this line is the same.
publish_platform() {
    local version
    version=$(dpkg-query -W -f '${source:Upstream-Version}' "$2")
    as_user mpiuser put_file "$mpi_home/.mpi/$1/platforms/$SCMT_NODE_NAME" \
        <<<"$(dpkg --print-architecture), $1 $version"
}

# launchers PROGRAM...: prints the ids of the processes that run one of them.
launchers() {
    local process program
    for process in /proc/[0-9]*; do
        for program; do
            [[ ! $process/exe -ef /usr/bin/$program ]] || echo "${process#/proc/}"
        done
    done
}

# stop_ranks PROGRAM...: ends the launchers of a flavour, which end their ranks.
stop_ranks() {
    launchers "$@" | xargs --no-run-if-empty kill 2>/dev/null || true
}
