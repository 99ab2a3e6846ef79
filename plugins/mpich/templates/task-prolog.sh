# shellcheck shell=sh
# Written by SCMT; edits are overwritten. Part of Slurm's task prolog.
if [ "${SCMT_MPI-}" = mpich ]; then
    interface=$(ip -o -4 address show to '{{SCMT_NETWORK}}' | { read -r _ name _; echo "$name"; })
    printf "export %s=$interface\n" UCX_NET_DEVICES FI_TCP_IFACE FI_SOCKETS_IFACE
    echo "export LD_PRELOAD=/usr/local/lib/scmt/mpich-finalize.so${LD_PRELOAD:+ $LD_PRELOAD}"
fi
