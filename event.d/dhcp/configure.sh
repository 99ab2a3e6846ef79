# shellcheck shell=bash
# The folder of each server says where its settings go, and how it is prepared, checked and run.
# shellcheck disable=SC2034 # The templates use these variables.

# The one that has been set up, which may be a fallback for the one that the settings name.
dhcp_server=$(grep -soP '^Description=.*, by \K\w+' /etc/systemd/system/scmt-dhcpd.service) || dhcp_server=$SCMT_DHCP_SERVER

# A PXE menu of one line, "Raspberry Pi Boot". A Pi 3 needs the three spaces after it.
raspberry_pi_menu=06:01:03:0a:04:00:50:58:45:09:17:00:00:14:52:61:73:70:62:65:72:72:79:20:50:69:20:42:6f:6f:74:20:20:20:ff

# A board that boots from the network needs its address before it is a node.
reserved_hosts() {
    awk '$1 != "-" && !named[$1]++ && !listed[$3]++' "$SCMT_NODES_FILE" "$SCMT_ROOTS_FILE"
}

# Each change is a check, a swap and a restart: ISC dhcpd cannot reload.
configure_dhcp() {
    local name address mac pools reservations boot_options=''
    source "$SCMT_DIR/dhcp/$dhcp_server/server.sh"
    pools=$(
        pool "$SCMT_POOL_FIRST" "$SCMT_POOL_LAST"
        [[ ! $SCMT_SECOND_POOL ]] || pool "${SCMT_SECOND_POOL% *}" "${SCMT_SECOND_POOL#* }"
    )
    reservations=$(while read -r name address mac _; do
        reservation "$name" "$address" "$mac"
    done < <(reserved_hosts))
    [[ $SCMT_NETBOOT == false ]] || boot_options=$(render "dhcp/$dhcp_server/netboot")

    put_template "dhcp/$dhcp_server/config" "$config.new"
    check_config "$config.new" || fail "$dhcp_server refuses $config.new, and keeps running with $config."
    [[ ! -e $config ]] || cp "$config" "$config.old"
    mv "$config.new" "$config"
    if [[ -v lease_files ]]; then
        systemctl stop scmt-dhcpd.service
        free_reserved_addresses
    fi
    stands_by && return
    (restart_service scmt-dhcpd.service && stays_up) && return

    journalctl --no-pager --output cat --lines 30 --unit scmt-dhcpd.service >&2
    [[ ! -e $config.old ]] || mv "$config.old" "$config"
    systemctl restart scmt-dhcpd.service || true
    fail "$dhcp_server does not stay up. Run: scmt doctor master"
}

# dnsmasq and Kea keep an address from its new owner for as long as the last one's lease has to run, which is a day.
# shellcheck disable=SC2154 # The server's folder sets them.
free_reserved_addresses() {
    local file kept
    for file in "${lease_files[@]}"; do
        [[ -s $file ]] || continue
        kept=$(awk -F '[\t, ]' -v address="$lease_address_field" '
            FILENAME == ARGV[1] { owner[$2] = $3; next }
            !($address in owner) || owner[$address] == $2' <(reserved_hosts) "$file")
        # In place, as the file is the server's own.
        printf '%s' "${kept:+$kept$'\n'}" >"$file"
    done
}

stays_up() {
    local try
    for try in {1..600}; do
        is_running scmt-dhcpd.service || return
        [[ $(ss -Hulpn 'sport = :67') != *"pid=$(systemctl show --value --property MainPID scmt-dhcpd.service),"* ]] || return 0
        # Kea starts only once the switch is on.
        ((try < 20)) || grep -qsx 1 "/sys/class/net/$SCMT_INTERFACE/carrier" || return 0
        sleep 0.05
    done
    return 1
}

# allow_in_apparmor PROFILE RULES-FILE: the profile stays on, and gains the hook.
allow_in_apparmor() {
    [[ -d /sys/kernel/security/apparmor && -e /etc/apparmor.d/$1 ]] && has_command apparmor_parser || return 0
    put_block "/etc/apparmor.d/local/$1" hook <<<"$(render "$2")"
    # Debian 12's profiles for Kea lack the usual line.
    grep -q "<local/$1>" "/etc/apparmor.d/$1" || sed --in-place \
        "s|^}|# BEGIN SCMT local: removed with the package\n  include if exists <local/$1>\n# END SCMT local\n}|" "/etc/apparmor.d/$1"
    apparmor_parser --replace "/etc/apparmor.d/$1"
}
