# shellcheck shell=bash disable=SC2034
# Shares out a host's memory, all in MiB. Left alone, YARN takes every board for an 8 GB server.

smallest_master=1500
smallest_node=400
smallest_task=384
# What a JVM takes beside its heap.
_jvm=100

# clamp VALUE LEAST MOST
clamp() {
    echo $(($1 < $2 ? $2 : $1 > $3 ? $3 : $1))
}

# master_heap MEMORY: for each of the master's three daemons. The limit suits a 32-bit JVM too.
master_heap() {
    clamp $(($1 / 12)) 160 1536
}

# worker_heap MEMORY: for the DataNode, and for the NodeManager.
worker_heap() {
    clamp $(($1 / 16)) 96 768
}

# yarn_memory NAME MEMORY: what is left for tasks; 0 if not even one fits.
yarn_memory() {
    local left=$(($2 - $2 / 8 - 2 * ($(worker_heap "$2") + _jvm)))
    # The master also carries its own daemons, and SCMT.
    [[ $1 != master ]] || left=$((left - 3 * ($(master_heap "$2") + _jvm) - 384))
    echo $((left < smallest_task ? 0 : left))
}

check_node_memory() {
    (($2 >= smallest_node)) ||
        fail "$1 has $2 MiB of memory, and a DataNode needs $smallest_node. Leave it out with --on."
}
