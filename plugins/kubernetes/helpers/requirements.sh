# shellcheck shell=bash
# What a host must have. Nothing here changes it.
source "$SCMT_DIR/helpers/host.sh"

_leave_out="Leave it out with: scmt install-plugin kubernetes --on NODES"

# require_processor ADVICE
require_processor() {
    local architecture
    architecture=$(dpkg --print-architecture)
    [[ $architecture == @(arm64|amd64) ]] ||
        fail "$HOSTNAME runs a system for $architecture, and Kubernetes needs a 64-bit one: arm64 or amd64. $1"
}

# require_version PACKAGE LEAST: of the package that apt would install.
require_version() {
    local version
    version=$(LC_ALL=C apt-cache policy "$1" | awk '$1 == "Candidate:" { print $2 }')
    dpkg --compare-versions "$version" ge "$2" ||
        fail "$HOSTNAME offers $1 $version, and Kubernetes needs $2 or later. Use Debian 12 or Ubuntu 24.04, or a later release."
}

# Prints the folder that has, or would get, the plugin's data.
_data_folder() {
    if [[ -d $kube_data ]]; then echo "$kube_data/"; else echo "${kube_data%/*}/"; fi
}

# Prints the packages of a worker. A containerd that Docker has brought is used as it is.
worker_packages() {
    has_command containerd && ! has_package containerd || echo containerd
    printf '%s\n' containernetworking-plugins catatonit
}

require_worker() {
    local controller kind port packages
    [[ $SCMT_NODE_ID != 0 ]] ||
        fail "master.compute is set, but the master runs no pods. Leave it out with: scmt install-plugin kubernetes --on '@all!master'"
    require_processor "Flash a 64-bit system, if the board can run one. $_leave_out"
    ((SCMT_NODE_MEMORY >= 768)) ||
        fail "$HOSTNAME has $SCMT_NODE_MEMORY MiB of memory, and a worker needs a board with 1 GB. $_leave_out"
    ((SCMT_NODE_ID <= 511)) ||
        fail "The pod network has room for the nodes 1 to 511. Give it a lower number with: scmt renumber $SCMT_NODE_NAME NUMBER"

    kind=$(findmnt --noheadings --output FSTYPE --target "$(_data_folder)" | tail -n 1)
    [[ $kind != @(overlay|aufs|nfs*|cifs|fuse*|ecryptfs|vfat|exfat) ]] ||
        fail "containerd cannot keep containers on $kind, which $HOSTNAME has at $(_data_folder)." \
            "Mount a disk with ext4 at $kube_data. $_leave_out"

    for controller in cpu cpuset pids memory; do
        has_cgroup "$controller" || [[ $controller == memory && $(kernel_line_file) ]] ||
            fail "The kernel of $HOSTNAME has no $controller cgroup, which the kubelet needs." \
                "Add cgroup_enable=$controller to its command line, or use another kernel. $_leave_out"
    done
    for port in 640 10248 10249 10256; do
        require_port "$port" 'scmt-kube*.service' 'Remove the other Kubernetes from that node first.'
    done

    mapfile -t packages < <(worker_packages)
    require_packages "${kube_tools[@]}" "${packages[@]}"
    [[ ${packages[0]} != containerd ]] || require_version containerd 1.6
}
