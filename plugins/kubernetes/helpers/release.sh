# shellcheck shell=bash
# Where the master gets the programs from. Each archive must match the file NAME.sha256 beside it.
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

_read_source() {
    if [[ $1 == /* ]]; then
        cat "$1"
    else
        curl --fail --silent --show-error --globoff --location --connect-timeout 30 --speed-time 60 "$1"
    fi
}

# checksum_of SOURCE
checksum_of() {
    local text
    text=$(_read_source "$1.sha256") || fail "The master cannot get $1.sha256. $_by_hand"
    [[ ${text,,} =~ ^[0-9a-f]{64} ]] || fail "$1.sha256 does not begin with a SHA-256 checksum. $_by_hand"
    echo "${BASH_REMATCH[0]}"
}

# check_archive SOURCE FILE
check_archive() {
    local expected actual
    expected=$(checksum_of "$1")
    [[ -f $2 ]] || fail "The master has no file $1. $_by_hand"
    actual=$(sha256sum <"$2")
    [[ $actual == "$expected "* ]] ||
        fail "$1 has the checksum ${actual%% *}, not $expected. It is damaged, or another file. Fetch it again."
}

# fetch_programs ARCHITECTURE
fetch_programs() {
    local folder draft=$kube_home/releases/draft source members
    folder=$(programs_for "$1")
    [[ ! -d $folder ]] || return 0
    rm -rf "$draft"
    install -d -m 755 "$draft" "${folder%/*}"
    while read -r source; do
        _read_source "$source" >"$draft/archive" || fail "The master cannot get $source. $_by_hand"
        check_archive "$source" "$draft/archive"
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
