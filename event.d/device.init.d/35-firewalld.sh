#!/bin/bash
# Fedora runs firewalld from the start. It would refuse the heartbeat's probe, and every service but SSH.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/firewalld.sh"

# On the Debian family, a firewall is the owner's own choice.
[[ $(package_manager) != apt ]] && is_running firewalld.service || exit 0

# Other people's devices may be on such a network.
if [[ $SCMT_DHCP_SERVER == external || $SCMT_ALLOW_DEFAULT_ROUTE == true ]]; then
    trust_source "$SCMT_MASTER_IP"
else
    trust_source "$SCMT_NETWORK"
fi
