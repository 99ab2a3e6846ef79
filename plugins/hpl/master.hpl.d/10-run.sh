#!/bin/bash
# Runs HPL on 1, 2, 4... members, and then on all. hpcc has no option to skip its other tests.
# time-limit: 86400
source "$SCMT_LIB"

home=/cluster/home/mpiuser
folder=$home/.mpi/hpl
BLOCK=192

# on_nodes COUNT PROGRAM...: a rank for each core, with one thread of the BLAS.
on_nodes() {
    MPI_NODES=$1 OMP_NUM_THREADS=1 as_user mpiuser env --chdir "$folder" "$home/openmpi-run" "${@:2}"
}

# measure NODES: sets used to the number of nodes that there were.
measure() {
    local plan size rows columns result
    # shellcheck disable=SC2016
    plan=$(on_nodes "$1" /bin/sh -c 'echo "rank $(uname -n) $(grep MemAvailable /proc/meminfo) $(command -v hpcc)"' |
        awk -v memory="${SCMT_SETTING_MEMORY^^}" -v block=$BLOCK -f "$SCMT_DIR/helpers/size.awk") || fail "HPL cannot run on $1 nodes. ${plan-}"
    read -r used size rows columns <<<"$plan"
    as_user mpiuser rm -f "$folder/hpccoutf.txt"
    sed "s/@N@/$size/; s/@NB@/$BLOCK/; s/@P@/$rows/; s/@Q@/$columns/" "$SCMT_DIR/templates/hpccinf.txt" | as_user mpiuser put_file "$folder/hpccinf.txt"
    on_nodes "$1" hpcc || fail "hpcc failed on $used nodes. If a node ran out of memory, run: scmt install-plugin hpl --set memory=40%"
    result=$(as_user mpiuser cat "$folder/hpccoutf.txt" | awk -f "$SCMT_DIR/helpers/result.awk") ||
        fail "HPL on $used nodes did not pass its residual check. A board may be too hot, or its supply too weak. See $folder/hpccoutf.txt"
    score "size_$used" "$size"
    score "gflops_$used" "${result% *}"
    score "residual_$used" "${result#* }"
}

members=$(wc -l <"$home/openmpi.hosts")
as_user mpiuser mkdir -p "$folder"
for ((nodes = 1; ; nodes *= 2)); do
    measure $nodes
    ((used == nodes && used < members)) || break
done
