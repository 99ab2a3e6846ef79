# shellcheck shell=bash
# The folder of each server says where its settings go, and how it is prepared, checked and run.
# shellcheck disable=SC2034 # The templates use these variables.

# Each change is a check, a swap and a restart: ISC dhcpd cannot reload.
configure_dhcp() {
    local name address mac reservations
    source "$SCMT_DIR/dhcp/$SCMT_DHCP_SERVER/server.sh"
    reservations=$(while read -r name address mac _; do
        reservation "$name" "$address" "$mac"
    done <"$SCMT_NODES_FILE")

    put_template "dhcp/$SCMT_DHCP_SERVER/config" "$config.new"
    check_config "$config.new" || fail "$SCMT_DHCP_SERVER refuses $config.new, and keeps running with $config."
    [[ ! -e $config ]] || cp "$config" "$config.old"
    mv "$config.new" "$config"
    stands_by && return
    (restart_service scmt-dhcpd.service && stays_up) && return

    journalctl --no-pager --output cat --lines 30 --unit scmt-dhcpd.service >&2
    [[ ! -e $config.old ]] || mv "$config.old" "$config"
    systemctl restart scmt-dhcpd.service || true
    fail "$SCMT_DHCP_SERVER does not stay up. Run 'scmt doctor master', and look for another server with: ss -ulpn sport = 67"
}

stays_up() {
    local _
    for _ in {1..600}; do
        is_running scmt-dhcpd.service || return
        [[ $(ss -Hulpn 'sport = :67') != *"pid=$(systemctl show --value --property MainPID scmt-dhcpd.service),"* ]] || return 0
        sleep 0.05
    done
    return 1
}

# allow_in_apparmor PROFILE RULES-FILE: the profile stays on, and gains the hook.
allow_in_apparmor() {
    [[ -d /sys/kernel/security/apparmor && -e /etc/apparmor.d/$1 ]] && has_command apparmor_parser || return 0
    put_block "/etc/apparmor.d/local/$1" hook <<<"$(render "$2")"
    apparmor_parser --replace "/etc/apparmor.d/$1"
}
