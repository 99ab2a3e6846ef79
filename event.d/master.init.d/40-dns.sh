#!/bin/bash
# Answers the nodes' questions: cluster names by itself, the rest through the master's resolver.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/dns.sh"

# There is no gateway then.
if [[ $SCMT_DHCP_SERVER == external && ! $(port_holder udp 53 scmt-dns.service "$SCMT_MASTER_IP") ]]; then
    # shellcheck disable=SC2034 # For the template.
    dns_port=53
fi

put_file "$SCMT_STATE_DIR/dns-hosts" <<<"$(cluster_hosts)"
put_unit templates/scmt-dns.service
start_service scmt-dns.service
