#!/bin/bash
# Enrols a stock board, in two phases. Between them the daemon stores the
# board's new host key, so that no crash leaves a board that it cannot recognise.
set -euo pipefail
shopt -s inherit_errexit
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
umask 022
home=/var/lib/scmt/login
new_keys=/var/lib/scmt/new-host-keys

fail() {
    echo "$1" >&2
    exit 1
}

make_account() {
    local readers
    mkdir -p "$home/.ssh"
    # '*' is no password. '!' would lock out keys too.
    id scmt &>/dev/null ||
        useradd --system --user-group --home-dir "$home" --shell /bin/sh --password '*' --comment SCMT scmt
    # An earlier cluster's owner can still fetch its backups, and do nothing else.
    {
        flock 9
        readers=$(grep -s ' scmt-copies$' "$home/.ssh/authorized_keys") || true
        printf '%s\n' "$1" ${readers:+"$readers"} >"$home/.ssh/authorized_keys"
    } 9<"$home/.ssh"
    chmod 700 "$home/.ssh"
    chown -R scmt: "$home"
    if uses_selinux; then
        # sshd reads keys only with this label, which the policy does not give to this path. The rule outlasts a relabelling.
        ! command -v semanage >/dev/null || semanage fcontext --add --type ssh_home_t "$home/\.ssh(/.*)?" &>/dev/null || true
        chcon --recursive --type ssh_home_t "$home/.ssh"
    fi
}

uses_selinux() {
    selinuxenabled 2>/dev/null
}

# A small image may lack these. Fedora's smallest has no tar.
install_tools() {
    local tool missing=() dnf
    for tool in sudo:sudo tar:tar gzip:gzip awk:gawk find:findutils; do
        command -v "${tool%:*}" >/dev/null || missing+=("${tool#*:}")
    done
    ((${#missing[@]})) || return 0
    if command -v apt-get >/dev/null && [[ -s /var/lib/dpkg/status ]]; then
        { apt-get update && apt-get install --yes "${missing[@]}"; } </dev/null &>/dev/null ||
            fail "it has no ${missing[*]}, and apt cannot install it"
    else
        dnf=$(command -v dnf || command -v dnf5) && "$dnf" --assumeyes --refresh install "${missing[@]}" </dev/null &>/dev/null && return
        fail "it has no ${missing[*]}, and dnf cannot install it"
    fi
}

has_root() {
    setsid --wait setpriv --reuid scmt --regid scmt --init-groups sudo -n true </dev/null &>/dev/null
}

allow_sudo() {
    local rules=/etc/sudoers.d/scmt text='scmt ALL=(ALL:ALL) NOPASSWD: ALL' line sudo
    mkdir -p "${rules%/*}"
    # A look-up of the host's name may wait for DNS. SCMT has no terminal, and sends keys as input.
    for line in 'Defaults !fqdn' 'Defaults:scmt !requiretty, !log_input, !log_output'; do
        echo "$line" >"$rules.new"
        # sudo-rs knows fewer settings.
        ! visudo --check --file "$rules.new" &>/dev/null || text+=$'\n'$line
    done
    echo "$text" >"$rules.new"
    chmod 440 "$rules.new"
    mv "$rules.new" "$rules"
    has_root && return

    # Only one group may run sudo, or the folder is not read, or a later rule overrules ours.
    sudo=$(command -v sudo)
    [[ $(stat -Lc %A "$sudo") == *x ]] || usermod --append --groups "$(stat -Lc %G "$sudo")" scmt
    has_root || grep -qxF "#include $rules" /etc/sudoers || printf '\n%s\n' "#include $rules" >>/etc/sudoers
    has_root && return
    sed --in-place "\|^#include $rules\$|d" /etc/sudoers
    fail "its sudo does not follow $rules"
}

# SCMT keeps several channels open in one login.
allow_channels() {
    local most
    most=$(sshd -T -C user=scmt,host=master,addr=192.0.2.1 2>/dev/null | sed -n 's/^maxsessions //p') || return 0
    ((most < 10)) && [[ -d /etc/ssh/sshd_config.d ]] || return 0
    printf '%s\n' '# Written by SCMT.' 'Match User scmt' '    MaxSessions 10' >/etc/ssh/sshd_config.d/scmt.conf
}

# These make new host keys, and may change the MAC or reboot.
first_boot_goes_on() {
    [[ $(systemctl show --property SubState,Job {armbian-firstrun,dietpi-firstboot}.service) =~ =(start|running|[0-9]) ]] ||
        { grep -qsx '[01]' /boot/dietpi/.install_stage && grep -qs '^[[:blank:]]*AUTO_SETUP_AUTOMATED=1' /boot/dietpi.txt; }
}

uses_dropbear() {
    systemctl --quiet is-active dropbear.service
}

# Prints the Ed25519 one.
make_host_keys() {
    local kind
    rm -rf "$new_keys"
    mkdir -m 700 "$new_keys"
    for kind in ed25519:256 ecdsa:256 rsa:2048; do
        if uses_dropbear; then
            dropbearkey -t "${kind%:*}" -s "${kind#*:}" -f "$new_keys/dropbear_${kind%:*}_host_key" &>/dev/null
        else
            ssh-keygen -q -N '' -C '' -t "${kind%:*}" -b "${kind#*:}" -f "$new_keys/ssh_host_${kind%:*}_key"
        fi
    done
    if uses_dropbear; then
        dropbearkey -y -f "$new_keys/dropbear_ed25519_host_key" | grep -o '^ssh-ed25519 [^ ]*'
    else
        cat "$new_keys/ssh_host_ed25519_key.pub"
    fi
}

# prepare MASTER-KEY: prints the host key that commit will switch on. Exit 75 means that it is too early.
prepare() {
    local key
    ! first_boot_goes_on || exit 75
    install_tools
    make_account "$1"
    allow_sudo
    allow_channels
    key=$(make_host_keys)
    echo "host-key $key"
}

renew_machine_id() {
    # A mounted id is regenerated at each boot.
    mountpoint -q /etc/machine-id && return
    local id
    id=$(</proc/sys/kernel/random/uuid)
    echo "${id//-/}" >/etc/machine-id
    [[ ! -f /var/lib/dbus/machine-id ]] || ln -sf /etc/machine-id /var/lib/dbus/machine-id
    # journalctl would look under the new id for what journald files under the old.
    systemctl --no-block try-restart systemd-journald.service
}

# commit STAMP
commit() {
    local folder=/etc/ssh unit=ssh.service
    # Only the Debian family calls it ssh.
    [[ $(systemctl show --value --property LoadState $unit) == loaded ]] || unit=sshd.service
    ! uses_dropbear || folder=/etc/dropbear unit=dropbear.service
    renew_machine_id
    mv "$new_keys"/* $folder/
    # A moved file keeps its label, and sshd could not read it.
    ! uses_selinux || restorecon -R $folder
    rmdir "$new_keys"
    rm -f /var/lib/scmt/switched-to-dhcp
    echo "$1" >/var/lib/scmt/stamp
    sync --file-system /
    # An sshd that has its socket from systemd can crash on a reload. Open sessions survive a restart.
    systemctl try-restart $unit
}

case $1 in
    prepare) prepare "$2" ;;
    commit) commit "$2" ;;
esac
