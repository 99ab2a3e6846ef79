# shellcheck shell=bash
# Takes away what runs on a host. It needs no setting, because it also runs when SCMT's package is removed.
source "$SCMT_DIR/helpers/host.sh"

# Prints what is mounted in the pods' folders, innermost first.
_pod_mounts() {
    findmnt --raw --noheadings --output TARGET | grep -E "^($kube_run|$kube_data/(kubelet|containerd))/" | sort --reverse || true
}

# Ends every pod, and forgets them and their images. They would outlive the kubelet and containerd.
remove_pods() {
    local mount
    [[ -e /etc/systemd/system/scmt-kube-containerd.service ]] || return 0
    stop_service scmt-kube-mend.timer scmt-kube-mend.service scmt-kubelet.service scmt-kube-proxy.service
    systemctl kill --signal KILL kubepods.slice 2>/dev/null || true
    systemctl stop kubepods.slice 2>/dev/null || true
    stop_service scmt-kube-containerd.service
    # Each pod's shim is left in the stopped unit.
    pkill --signal KILL --full "^[^ ]*containerd-shim[^ ]* .*-address $kube_run/" || true
    while read -r mount; do
        umount --lazy "$(printf %b "$mount")" || true
    done < <(_pod_mounts)
    # Deleting would reach into a volume.
    [[ ! $(_pod_mounts) ]] || fail "$HOSTNAME cannot unmount $(_pod_mounts | head -n 1). Reboot it, and try again."
    rm -rf --one-file-system "$kube_run" "$kube_data"/{kubelet,containerd} /var/log/{pods,containers} \
        /run/containerd/runc/k8s.io /var/lib/cni/results/{scmt,cni-loopback}-* /var/lib/kubelet/device-plugins
    rmdir /var/lib/kubelet /var/lib/cni/results /var/lib/cni 2>/dev/null || true
    _drop_iptables_rules 'KUBE-|CNI-(HOSTPORT|DN-)'
}

remove_network() {
    [[ -e $SCMT_STATE_DIR/ip_forward ]] || return 0
    remove_unit scmt-kube-network.service
    ip route flush proto 244
    nft delete table ip scmt_kubernetes 2>/dev/null || true
    _drop_iptables_rules scmt-kubernetes
    cat "$SCMT_STATE_DIR/ip_forward" >/proc/sys/net/ipv4/ip_forward
    rm "$SCMT_STATE_DIR/ip_forward"
}

# _drop_iptables_rules PATTERN: the chains and the rules that match.
_drop_iptables_rules() {
    local tool rules
    for tool in iptables ip6tables; do
        rules=$("$tool-save" 2>/dev/null) || continue
        [[ ! $rules =~ $1 ]] || grep -vE "$1" <<<"$rules" | "$tool-restore" --wait
    done
}
