# shellcheck shell=bash disable=SC2034
# What the master and the nodes have in common.

kube_home=/opt/scmt-kubernetes
kube_conf=/etc/scmt-kubernetes
kube_data=/var/lib/scmt-kubernetes
kube_run=/run/scmt-kubernetes
kube_shared=/cluster/.scmt-kubernetes
# These stay at an uninstall: much else comes to depend on them.
kube_tools=(curl jq nftables ca-certificates)

# put_program TEMPLATE...: each goes among the programs, without its ending.
put_program() {
    local template name
    for template; do
        name=${template##*/}
        put_template "$template" "$kube_home/${name%.*}" 755
    done
}

# put_kubeconfig NAME TOKEN-FILE
put_kubeconfig() {
    token_file=$2 namespace=default put_template templates/kubeconfig.yaml "$kube_conf/$1.kubeconfig"
}

# await UNIT COMMAND...: until the command passes. A board needs a while.
await() {
    local deadline=$((SECONDS + 240))
    until "${@:2}" &>/dev/null; do
        if ((SECONDS > deadline || $(systemctl show --value --property NRestarts "$1") > 3)); then
            journalctl --no-pager --output cat --lines 15 --unit "$1" | cut -c -400 >&2
            fail "$1 on $HOSTNAME did not come up. There, see: journalctl -u $1"
        fi
        sleep 0.5
    done
}
