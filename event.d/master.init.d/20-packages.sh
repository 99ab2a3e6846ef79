#!/bin/bash
# One run of apt for every service below. SCMT runs DHCP and approx under units of its own.
source "$SCMT_LIB"

packages=(approx ca-certificates dnsmasq-base chrony nftables)
[[ $SCMT_DHCP_SERVER != kea ]] || packages+=(kea-dhcp4-server)
[[ $SCMT_SHARED_MODE != nfs ]] || packages+=(nfs-kernel-server)
require_packages "${packages[@]}"

if [[ $SCMT_DHCP_SERVER == isc ]]; then
    if (require_packages isc-dhcp-server 2>/dev/null); then
        packages+=(isc-dhcp-server)
        hold_back isc-dhcp-server isc-dhcp-server.service
    else
        echo "This system has no ISC dhcpd, so dnsmasq serves DHCP."
    fi
fi
[[ $SCMT_DHCP_SERVER != kea ]] || hold_back kea-dhcp4-server kea-dhcp4-server.service
hold_back approx approx.socket
install_packages "${packages[@]}"
