#!/bin/bash
# Answers the nodes' DNS queries: cluster names by itself, the rest through the master's resolver.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/dns.sh"

# There is no gateway then, and nodes have the network's own DNS.
if [[ $SCMT_DHCP_SERVER == external ]]; then
    holder=$(port_holder udp 53 scmt-dns.service "$SCMT_MASTER_IP")
    if [[ $holder ]]; then echo "$holder has port 53, so SCMT's DNS answers on port $dns_port."; else dns_port=53; fi
fi

put_file "$SCMT_STATE_DIR/dns-hosts" <<<"$(cluster_hosts)"
put_unit templates/scmt-dns.service
start_service scmt-dns.service
