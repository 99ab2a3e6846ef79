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

programs=/usr/local/lib/scmt/slurm

# put_program FILE...: each goes among the programs, without its ending.
put_program() {
    local file name
    for file; do
        name=${file##*/}
        put_file "$programs/${name%.*}" 755 <"$SCMT_DIR/$file"
    done
}
