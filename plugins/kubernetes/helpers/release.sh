# shellcheck shell=bash
# Where the master gets the programs from.
source "$SCMT_DIR/helpers/host.sh"

own_architecture=$(dpkg --print-architecture)
release=$(sha256sum <<<"$SCMT_SETTING_ARCHIVE $SCMT_SETTING_VERSION $SCMT_SETTING_COREDNS_VERSION" | cut -c -12)
_by_hand='Fetch it another way, and name its folder with --set archive=FOLDER.'

# Prints the architectures for which the nodes need programs.
node_architectures() {
    awk '$6 ~ /^(arm64|amd64)$/ && !seen[$6]++ { print $6 }' "$SCMT_NODES_FILE"
}

# sources_for ARCHITECTURE: prints a URL or a path for each archive. The server's archive has the node's programs too.
sources_for() {
    local kubernetes=https://dl.k8s.io/v$SCMT_SETTING_VERSION
    local coredns=https://github.com/coredns/coredns/releases/download/v$SCMT_SETTING_COREDNS_VERSION
    [[ $SCMT_SETTING_ARCHIVE == upstream ]] || kubernetes=${SCMT_SETTING_ARCHIVE%/} coredns=${SCMT_SETTING_ARCHIVE%/}
    if [[ $1 == "$own_architecture" ]]; then
        echo "$kubernetes/kubernetes-server-linux-$1.tar.gz"
        echo "$coredns/coredns_${SCMT_SETTING_COREDNS_VERSION}_linux_$1.tgz"
    else
        echo "$kubernetes/kubernetes-node-linux-$1.tar.gz"
    fi
}

# programs_for ARCHITECTURE: prints their folder, which is there once they are fetched.
programs_for() {
    echo "$kube_home/releases/$release/$1"
}

_download() {
    curl --fail --silent --show-error --globoff --location --connect-timeout 30 --speed-time 60 "$@"
}

# _checksums_for SOURCE: prints those that it may have.
_checksums_for() {
    local version=$SCMT_SETTING_VERSION sums
    [[ ${1##*/} != coredns* ]] || version=$SCMT_SETTING_COREDNS_VERSION
    sums=$(awk -v version="$version" -v name="${1##*/}" '$2 == version && $3 == name { print $1 }' "$SCMT_DIR/helpers/checksums.txt")
    [[ $sums || $SCMT_SETTING_CHECKSUMS ]] ||
        fail "SCMT knows no checksum of ${1##*/} for version $version. Look it up where upstream publishes it, and add --set checksums=SUM."
    echo "$sums ${SCMT_SETTING_CHECKSUMS,,}"
}

# _check_archive SOURCE FILE
_check_archive() {
    local known actual tool
    known=$(_checksums_for "$1") || exit
    for tool in sha512sum sha256sum; do
        read -r actual _ < <("$tool" <"$2")
        [[ $known != *"$actual"* ]] || return 0
    done
    fail "$1 has the unknown checksum $actual. It is damaged, or another file. Fetch it again. If it is your own build, add its checksum to the setting checksums."
}

# check_source SOURCE: as far as that is quick.
check_source() {
    _checksums_for "$1" >/dev/null
    if [[ $1 == /* ]]; then
        [[ -f $1 ]] || fail "The master has no file $1. $_by_hand"
        _check_archive "$1" "$1"
    elif has_command curl; then
        _download --head --output /dev/null "$1" || fail "The master cannot get $1. $_by_hand"
    fi
}

# fetch_programs ARCHITECTURE
fetch_programs() {
    local folder draft=$kube_home/releases/draft source members
    folder=$(programs_for "$1")
    [[ ! -d $folder ]] || return 0
    rm -rf "$draft"
    install -d -m 755 "$draft" "${folder%/*}"
    while read -r source; do
        if [[ $source == /* ]]; then cat "$source"; else _download "$source"; fi >"$draft/archive" ||
            fail "The master cannot get $source. $_by_hand"
        _check_archive "$source" "$draft/archive"
        case ${source##*/} in
            coredns*) members=(coredns) ;;
            kubernetes-node*) members=(kubernetes/node/bin/kube{let,-proxy}) ;;
            *) members=(kubernetes/server/bin/kube{let,ctl,-proxy,-apiserver,-controller-manager,-scheduler}) ;;
        esac
        tar --extract --file "$draft/archive" --directory "$draft" --no-same-owner --transform 's,.*/,,' "${members[@]}" ||
            fail "Could not unpack $source. Use upstream's file of that name, and see whether /opt has room: df -h /opt"
        rm "$draft/archive"
    done < <(sources_for "$1")
    chmod 755 "$draft"/*
    [[ $1 != "$own_architecture" || $("$draft/kubelet" --version) == "Kubernetes v$SCMT_SETTING_VERSION" ]] ||
        fail "The archive holds $("$draft/kubelet" --version), not v$SCMT_SETTING_VERSION. Name its version with --set version=NUMBER."
    sync --file-system "$draft"
    mv "$draft" "$folder"
}
