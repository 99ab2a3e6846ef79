#!/bin/bash
# Uses SCMT_SETTING_COREDNS_VERSION and SCMT_SETTING_ARCHIVE: a new program needs a restart.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/master.sh"

dns_address=${SCMT_SETTING_SERVICE_NETWORK%.0/16}.10 render objects/dns.yaml | apply_objects
put_template templates/Corefile "$kube_conf/Corefile"
put_unit templates/scmt-kube-dns.service
start_on_master scmt-kube-dns.service
await scmt-kube-dns.service bash -c ": </dev/tcp/$SCMT_MASTER_IP/$dns_port"
