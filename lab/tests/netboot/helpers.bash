# shellcheck shell=bash disable=SC2016
# Network boot as far as containers can show it. They have no NFS, so its server is a stand-in that does nothing.

NETBOOT=/var/lib/scmt/netboot

prepare_netboot_master() {
    install_on master nfs-kernel-server
    put master /etc/systemd/system/nfs-server.service <<<$'[Service]\nRemainAfterExit=yes\nExecStart=true\n[Install]\nWantedBy=multi-user.target'
    put master /usr/local/sbin/exportfs 755 <<<'#!/bin/sh'
    # A container's own disk is an overlay, which cannot be the upper layer of another.
    on master sh -c "systemctl daemon-reload && mkdir /cluster/netboot $NETBOOT && mount --bind /cluster/netboot $NETBOOT"
}

# make_archive NAME FILE...: /root/NAME.tar.gz on the master, in which each file holds its own name.
make_archive() {
    on master bash -ec 'cd "$(mktemp -d)"; chmod 755 .; mkdir -p etc/systemd usr/bin; cp /usr/bin/bash usr/bin/
        for file; do mkdir -p "${file%/*}"; echo "${file##*/}" >"$file"; done; tar -czf "/root/$0.tar.gz" .' "$@"
}

without_card() {
    lab flash "$1" firmware >/dev/null
    lab power-on "$1"
    put "$1" /root/firmware.py <"$BATS_TEST_DIRNAME/../netboot/firmware.py"
}

# boots BOARD ARCHITECTURE [FILE...]
boots() {
    on "$1" python3 /root/firmware.py "${@:2}"
}

# serves_dhcp SERVER: the scripted boards never join, so "scmt wait" would fail.
serves_dhcp() {
    on master systemctl status scmt-dhcpd | grep -z "by $1.*active (running)"
}

# root_of BOARD: its folder on the master.
root_of() {
    on master grep -ohE -m 1 "$NETBOOT/roots/[0-9a-f]+/root" -r "$NETBOOT/tftp/$(mac_of "$1" | tr : -)" | head -n 1
}
