# shellcheck shell=bash disable=SC2034
# What the master's steps have in common.
source "$SCMT_DIR/helpers/host.sh"

master_packages=(etcd-server etcd-client docker-registry)
# Here they are in each backup, and on a standby.
secrets=$SCMT_STATE_DIR/secrets
dns_port=649

kubectl() {
    "$kube_home/bin/kubectl" --kubeconfig "$kube_conf/admin.kubeconfig" --cache-dir "$kube_run/cache" --request-timeout 60s "$@"
}

# apply_objects <YAML
apply_objects() {
    kubectl apply --server-side --force-conflicts --field-manager scmt --filename - >/dev/null
}

# start_on_master UNIT...
start_on_master() {
    local unit
    for unit; do
        follow_lease "$unit"
    done
    start_service "$@"
}

# make_token FILE: keeps one that is there.
make_token() {
    [[ -s $1 ]] || put_file "$1" 600 <<<"$(openssl rand -hex 32)"
}

# make_authority PATH: PATH.key and PATH.crt. Keeps one that is there.
make_authority() {
    [[ -s $1.crt ]] && return
    (umask 077 && openssl ecparam -name prime256v1 -genkey -noout -out "$1.key")
    openssl req -x509 -new -key "$1.key" -subj "/CN=scmt-kubernetes-${1##*/}" -days 10950 -out "$1.new"
    mv "$1.new" "$1.crt"
}
