#!/bin/bash
# The master's own programs log in with tokens, which do not expire.
source "$SCMT_LIB"
source "$SCMT_DIR/helpers/master.sh"

install -d -m 700 "$secrets"
make_authority "$secrets/ca"
make_authority "$secrets/front-proxy-ca"
[[ -s $secrets/service-accounts.key ]] || put_file "$secrets/service-accounts.key" 600 <<<"$(openssl genrsa 2048)"
put_file "$kube_conf/ca.crt" <"$secrets/ca.crt"
put_file "$SCMT_STATE_DIR/export/ca.crt" <"$secrets/ca.crt"

for name in admin controller-manager scheduler dns; do
    make_token "$secrets/$name.token"
    put_kubeconfig "$name" "$secrets/$name.token"
done
# Its unit has no account, and is handed the token.
put_kubeconfig dns /run/credentials/scmt-kube-dns.service/token
[[ -e /root/.kube/config ]] || { mkdir -p /root/.kube && ln -sfn "$kube_conf/admin.kubeconfig" /root/.kube/config; }

put_file "$kube_conf/api.curlrc" 600 <<<"header = \"Authorization: Bearer $(<"$secrets/admin.token")\""
put_program templates/api.sh
