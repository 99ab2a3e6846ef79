# shellcheck shell=bash
# What the lab needs on the machine, and the build of the package.

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

update_package_lists() {
    [[ -z ${PACKAGE_LISTS_UPDATED:-} ]] || return 0
    # One broken source of the machine's need not matter; if it does, the install says so.
    quietly apt-get update || say "some package lists could not be updated"
    PACKAGE_LISTS_UPDATED=1
}

# install_missing PACKAGE[=COMMAND]...: COMMAND on the path counts as having the package.
install_missing() {
    local wanted missing=()
    for wanted; do
        if [[ $wanted == *=* ]] && command -v "${wanted#*=}" >/dev/null; then
            continue
        fi
        is_installed "${wanted%=*}" || missing+=("${wanted%=*}")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || die "this must first install ${missing[*]}; run it with sudo"
    say "installing ${missing[*]}"
    update_package_lists
    DEBIAN_FRONTEND=noninteractive quietly apt-get install --yes --no-install-recommends \
        --no-remove -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

install_lab_tools() {
    install_missing mmdebstrap=mmdebstrap systemd-container=systemd-nspawn \
        apt-utils=apt-ftparchive iproute2=ip gpg=gpg gpg-agent=gpg-agent e2fsprogs=mke2fs debian-archive-keyring
}

install_build_tools() {
    install_missing default-jdk-headless=javac maven=mvn
}

# Under sudo, runs as the user who owns the checkout, so that it gets no files of root's.
as_builder() {
    if [[ ${SUDO_USER:-root} != root && $(stat -c %u "$REPO") != 0 ]]; then
        runuser --user "$SUDO_USER" -- "$@"
    else
        "$@"
    fi
}

build_package() {
    (cd "$REPO" && as_builder mvn -B -q -DskipTests package)
}

newest_package() {
    local deb newest=
    for deb in "$REPO"/packaging/target/scmt_*_all.deb; do
        [[ ! $deb -nt $newest ]] || newest=$deb
    done
    [[ -n $newest ]] || die "there is no package; build it with: sudo packaging/build"
    echo "$newest"
}
