#!/bin/bash
# Uses SCMT_SETTING_VERSION and SCMT_SETTING_ARCHIVE: new programs need a restart.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/master.sh"

# A certificate cannot be revoked. So all that nodes log in with is replaced when a board has left with its keys.
node_secrets=$secrets/nodes-$SCMT_KEY_GENERATION
install -d -m 700 "$node_secrets"
make_authority "$node_secrets/nodes-ca"
make_token "$node_secrets/join.token"
make_token "$node_secrets/proxy.token"

cat "$secrets/ca.crt" "$node_secrets/nodes-ca.crt" | put_file "$secrets/client-authorities.crt"
put_file "$secrets/tokens.csv" 600 <<END
$(<"$secrets/admin.token"),admin,admin,system:masters
$(<"$secrets/controller-manager.token"),system:kube-controller-manager,controller-manager
$(<"$secrets/scheduler.token"),system:kube-scheduler,scheduler
$(<"$secrets/dns.token"),scmt:dns,dns
$(<"$node_secrets/join.token"),scmt:join,join,system:bootstrappers
$(<"$node_secrets/proxy.token"),system:kube-proxy,proxy
END

put_unit templates/scmt-kube-apiserver.service templates/scmt-kube-controller-manager.service templates/scmt-kube-scheduler.service
start_on_master scmt-kube-apiserver.service
await scmt-kube-apiserver.service "$kube_home/api" /readyz
start_on_master scmt-kube-controller-manager.service scmt-kube-scheduler.service

put_file "$SCMT_STATE_DIR/export/join.token" 600 <"$node_secrets/join.token"
put_file "$SCMT_STATE_DIR/export/proxy.token" 600 <"$node_secrets/proxy.token"
find "$secrets" -mindepth 1 -maxdepth 1 -name 'nodes-*' ! -path "$node_secrets" -exec rm -rf {} +
