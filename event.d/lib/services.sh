# shellcheck shell=bash
# systemd units.

is_running() {
    systemctl --quiet is-active "$1"
}

# put_unit TEMPLATE...: installs each under its own file name.
put_unit() {
    local template
    for template; do
        put_template "$template" "/etc/systemd/system/${template##*/}"
    done
    systemctl daemon-reload
}

# put_drop_in UNIT TEMPLATE: changes a unit that a package owns.
put_drop_in() {
    put_template "$2" "/etc/systemd/system/$1.d/scmt.conf"
    systemctl daemon-reload
}

# start_service UNIT...: (re)starts them now, and at every boot.
start_service() {
    systemctl --quiet enable "$@"
    restart_service "$@"
}

# restart_service UNIT...: a failure shows what the units logged.
restart_service() {
    # Clears systemd's count of recent starts, which refuses a sixth in ten seconds.
    systemctl reset-failed "$@" 2>/dev/null || true
    systemctl restart "$@" && return
    journalctl --no-pager --output cat --lines 15 "${@/#/--unit=}" >&2
    fail "Could not start $*."
}

# stop_service UNIT...: stops and disables them. A unit that does not exist is skipped.
stop_service() {
    local unit
    for unit; do
        [[ $(systemctl show --value --property LoadState "$unit") == loaded ]] || continue
        systemctl --quiet disable --now "$unit"
        systemctl reset-failed "$unit" 2>/dev/null || true
    done
}

# remove_unit UNIT...: stops them, and undoes put_unit, put_drop_in and follow_lease.
remove_unit() {
    local unit
    stop_service "$@"
    for unit; do
        rm -f /etc/systemd/system/{"$unit","$unit".d/scmt{,-lease}.conf,scmt-active.service.wants/"$unit"}
        rmdir "/etc/systemd/system/$unit.d" 2>/dev/null || true
    done
    systemctl daemon-reload
}

# follow_lease UNIT: of two masters, only the active one runs it.
follow_lease() {
    put_file "/etc/systemd/system/$1.d/scmt-lease.conf" <<END
[Unit]
PartOf=scmt-active.service
After=scmt-active.service
ConditionPathExists=|!/etc/scmt-keepalived.conf
ConditionPathExists=|/run/scmt-active
END
    mkdir -p /etc/systemd/system/scmt-active.service.wants
    ln -sf "../$1" /etc/systemd/system/scmt-active.service.wants/
    systemctl daemon-reload
}

# Whether the package is being removed from one of two masters. The other still needs the files in /cluster.
leaves_pair() {
    [[ -e /run/scmt-removing && ${SCMT_PEER_IP-} ]]
}

# Whether this is one of two masters, and does not have the cluster's address.
stands_by() {
    # The folder stays until the last unit that follows the lease has stopped, which can take minutes.
    [[ -e /etc/scmt-keepalived.conf ]] && ! { [[ -e /run/scmt-active ]] && /usr/share/scmt/bin/holds-lease 2>/dev/null; }
}

# detach COMMAND...: runs it a moment after the step has reported, even if that cuts the connection.
detach() {
    systemd-run --quiet --collect --no-block --property KillMode=process \
        --property 'ExecStartPre=/bin/sleep 0.2' "$@"
}
