# shellcheck shell=bash disable=SC2034
# What the master and the nodes do alike.

common_packages=(slurm-client munge)
# srun starts Open MPI's ranks with it. Slurm looks for the name that only this package has, and only as it starts.
[[ $(getconf LONG_BIT) != 64 ]] || common_packages+=(libpmix-dev)

# Refuses to overwrite a Slurm that the admin has set up.
check_unconfigured() {
    [[ ! -e /etc/slurm/slurm.conf ]] || grep -q '^# Written by SCMT' /etc/slurm/slurm.conf ||
        fail "$HOSTNAME has a Slurm of its own. Move /etc/slurm/slurm.conf away, and SCMT writes a new one."
}

# release_of PACKAGE: such as 22.05.
release_of() {
    dpkg-query -W -f '${source:Upstream-Version}' "$1" | cut -d . -f 1,2
}

# release_number RELEASE: counts releases. They came every nine months, and from 23.11 every six.
release_number() {
    local months=$((${1%.*} * 12 + 10#${1#*.} - (23 * 12 + 11)))
    echo $((months / (months < 0 ? 9 : 6)))
}

# check_release NODE-RELEASE CONTROLLER-RELEASE
check_release() {
    local controller behind
    controller=$(release_number "$2")
    behind=$((controller - $(release_number "$1")))
    ((behind >= 0 && behind <= (controller < 2 ? 2 : 3))) ||
        fail "This node has Slurm $1, which cannot work with the master's $2: the master's must be the same, or a little newer." \
            "Give both the same release of the system, or leave this node out with --on."
}

programs=/usr/local/lib/scmt/slurm

# put_program FILE...: each goes among the programs, without its ending.
put_program() {
    local file name
    for file; do
        name=${file##*/}
        put_file "$programs/${name%.*}" 755 <"$SCMT_DIR/$file"
    done
}
