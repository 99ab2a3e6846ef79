# shellcheck shell=bash
# Addresses and names, whichever program manages the network.

# interface_with MAC
interface_with() {
    local file
    for file in /sys/class/net/*/address; do
        if [[ $(<"$file") == "$1" && ! -e ${file%/*}/master ]]; then
            file=${file%/address}
            echo "${file##*/}"
            return
        fi
    done
    fail "No network interface has the address $1."
}

# has_address INTERFACE ADDRESS
has_address() {
    [[ $(ip -4 -o address show dev "$1") == *" inet $2/"* ]]
}

# manager_of INTERFACE: prints NetworkManager, networkd, dhcpcd, ifupdown or none.
manager_of() {
    if has_command nmcli && is_running NetworkManager &&
        [[ $(nmcli -g GENERAL.STATE device show "$1") != *unmanaged* ]]; then
        echo NetworkManager
    elif is_running systemd-networkd && [[ $(networkctl --no-legend list "$1") != *unmanaged* ]]; then
        echo networkd
    elif is_running dhcpcd; then
        echo dhcpcd
    elif has_command ifquery && ifquery "$1" &>/dev/null; then
        echo ifupdown
    else
        echo none
    fi
}

# ask_dhcp_again INTERFACE: a mere renewal would keep the old address. Fails if it knows no way.
ask_dhcp_again() {
    # shellcheck disable=SC2016
    case $(manager_of "$1") in
        networkd) detach networkctl reconfigure "$1" ;;
        NetworkManager) detach sh -c 'nmcli device disconnect "$0"; nmcli device connect "$0"' "$1" ;;
        dhcpcd) detach sh -c 'dhcpcd --release "$0"; dhcpcd --rebind "$0"' "$1" ;;
        ifupdown) detach sh -c 'ifdown --force "$0"; ifup "$0"' "$1" ;;
        *) return 1 ;;
    esac
}

# Prints the master and every node as lines of /etc/hosts.
cluster_hosts() {
    local name address
    echo "$SCMT_MASTER_IP master"
    while read -r name address _; do
        echo "$address $name"
    done <"$SCMT_NODES_FILE"
}

# Lets this host find every other by name, and know it by its key.
put_cluster_hosts() {
    # cloud-init would rewrite the file at each boot. The card's user-data overrules any setting against that.
    local module='^([[:space:]]*- update[-_]etc[-_]hosts)'
    ! grep -qsE "$module" /etc/cloud/cloud.cfg ||
        sed --in-place --regexp-extended "s/$module/# SCMT keeps the hosts: \1/" /etc/cloud/cloud.cfg
    put_block /etc/hosts hosts <<<"$(cluster_hosts)"
    put_block /etc/ssh/ssh_known_hosts hosts <"$SCMT_HOST_KEYS_FILE"
}
