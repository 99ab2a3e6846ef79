# shellcheck shell=bash disable=SC2034
# Keeps all but hduser and root out of Hadoop.

_master_ports='8020, 8030-8033, 8088, 9868, 9870'
# The last are those of a job's own master.
_worker_ports='8040-8042, 9864-9867, 13562, 13600-13749'

# What the host needs besides the rules.
guard_hadoop() {
    # Blocks, checkpoints and tasks' output lie there.
    chmod 750 "$hadoop_data" "$hadoop_logs"
    prepare_firewall hadoop "${master_units[@]}" "${worker_units[@]}"
}

# admit_hosts HOSTS: those addresses, which have commas between them.
admit_hosts() {
    local hosts=$1 all_ports="$_master_ports, $_worker_ports" own_ports=$_worker_ports inner_port
    # A DataNode that an earlier SCMT started has chosen this one itself. A restart would break the writes under way.
    inner_port=$(ss --no-header --listening --tcp --numeric --cgroup src 127.0.0.1 |
        awk '/hadoop-datanode[.]service/ { sub(/.*:/, "", $4); port = $4 } END { print port ? port : 9865 }')
    [[ $SCMT_NODE_ID != 0 ]] || own_ports=$all_ports
    put_firewall hadoop templates/firewall.nft
}
