# shellcheck shell=bash disable=SC2034
# Keeps all but hduser and root out of Hadoop.

_firewall=scmt-hadoop-firewall.service
_dropbear_drop_in=/etc/systemd/system/dropbear.service.d/scmt-hadoop.conf
_master_ports='8020, 8030-8033, 8088, 9868, 9870'
# The last are those of a job's own master.
_worker_ports='8040-8042, 9864-9867, 13562, 13600-13749'

# What the host needs besides the rules.
prepare_firewall() {
    local guarded_units="${master_units[*]} ${worker_units[*]}"
    install_packages nftables
    # Blocks, checkpoints and tasks' output lie there.
    chmod 750 "$hadoop_data" "$hadoop_logs"
    put_template templates/keep-firewall.sh "$hadoop_conf/keep-firewall" 755
    put_unit templates/scmt-hadoop-firewall.service
    if has_command dropbear; then
        put_template templates/dropbear.conf "$_dropbear_drop_in"
        _restart_dropbear
    fi
}

# put_firewall HOSTS: admits those addresses, which have commas between them.
put_firewall() {
    local hosts=$1 all_ports="$_master_ports, $_worker_ports" own_ports=$_worker_ports
    local table_flags='flags owner;' version=$SCMT_NOW-$RANDOM inner_port
    # A DataNode that an earlier SCMT started has chosen this one itself. A restart would break the writes under way.
    inner_port=$(ss --no-header --listening --tcp --numeric --cgroup src 127.0.0.1 |
        awk '/hadoop-datanode[.]service/ { sub(/.*:/, "", $4); port = $4 } END { print port ? port : 9865 }')
    [[ $SCMT_NODE_ID != 0 ]] || own_ports=$all_ports
    nft --check "add table inet scmt_hadoop_trial { $table_flags }" 2>/dev/null || table_flags=''
    table=scmt_hadoop_trial render templates/firewall.nft | nft --check --file /dev/stdin ||
        fail "The kernel of $HOSTNAME does not take the nftables rules that keep other users out of Hadoop." \
            "If it was just upgraded, reboot. Otherwise use a kernel with nftables, or leave the board out with --on."
    table=scmt_hadoop put_template templates/firewall.nft "$hadoop_conf/firewall.nft"

    # A restart would take the daemons with it, even if the unit is not running.
    if is_running "$_firewall"; then
        systemctl reload "$_firewall"
    else
        systemctl reset-failed "$_firewall" 2>/dev/null || true
        systemctl --quiet enable --now "$_firewall"
    fi
    for _ in {1..100}; do
        [[ $(nft list table inet scmt_hadoop) != *"\"$version\""* ]] || return 0
        sleep 0.1
    done
    fail "Hadoop's firewall on $HOSTNAME did not take the new rules. There, see: journalctl -u $_firewall"
}

remove_firewall() {
    remove_unit "$_firewall"
    if [[ -e $_dropbear_drop_in ]]; then
        rm "$_dropbear_drop_in"
        rmdir --ignore-fail-on-non-empty "${_dropbear_drop_in%/*}"
        _restart_dropbear
    fi
}

# Its sessions go on.
_restart_dropbear() {
    systemctl daemon-reload
    ! is_running dropbear.service || restart_service dropbear.service
}
