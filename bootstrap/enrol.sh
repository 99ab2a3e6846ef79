#!/bin/bash
# Makes a stock board one of ours, in two halves. Between them the daemon stores the
# board's new host key, so that no crash leaves a board that it cannot recognise.
set -euo pipefail
shopt -s inherit_errexit
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
umask 022
home=/var/lib/scmt/login
new_keys=/var/lib/scmt/new-host-keys

make_account() {
    local readers
    mkdir -p "$home/.ssh"
    # '*' is no password. '!' would lock out keys too.
    id scmt &>/dev/null ||
        useradd --system --user-group --home-dir "$home" --shell /bin/sh --password '*' --comment SCMT scmt
    # An earlier cluster's owner can still fetch its backups, and do nothing else.
    readers=$(grep -s ' scmt-copies$' "$home/.ssh/authorized_keys") || true
    printf '%s\n' "$1" ${readers:+"$readers"} >"$home/.ssh/authorized_keys"
    chmod 700 "$home/.ssh"
    chown -R scmt: "$home"

    # sudo would look up the host's name for each command, which may wait for DNS.
    printf '%s\n' 'scmt ALL=(ALL:ALL) NOPASSWD: ALL' 'Defaults !fqdn' >/etc/sudoers.d/scmt.new
    chmod 440 /etc/sudoers.d/scmt.new
    mv /etc/sudoers.d/scmt.new /etc/sudoers.d/scmt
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

# prepare MASTER-KEY: prints the host key that commit will switch on.
prepare() {
    local key
    if ! command -v sudo >/dev/null && ! { apt-get update && apt-get install --yes sudo; } </dev/null &>/dev/null; then
        echo "it has no sudo, and apt cannot install it" >&2
        exit 1
    fi
    make_account "$1"
    key=$(make_host_keys)
    echo "host-key $key"
}

renew_machine_id() {
    # A mounted id is made anew at each boot.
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
    local server=ssh
    ! uses_dropbear || server=dropbear
    renew_machine_id
    # Armbian would start its wizard at the owner's first login, and undo some of our steps.
    rm -f /root/.not_logged_in_yet
    mv "$new_keys"/* "/etc/$server/"
    rmdir "$new_keys"
    echo "$1" >/var/lib/scmt/stamp
    sync --file-system /
    # An sshd that has its socket from systemd can die of a reload. Open sessions outlive a restart.
    systemctl try-restart "$server.service"
}

case $1 in
    prepare) prepare "$2" ;;
    commit) commit "$2" ;;
esac
