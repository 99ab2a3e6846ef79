# shellcheck shell=bash disable=SC2034
config=/etc/kea/scmt.conf
lease_files=(/var/lib/kea/scmt-leases.csv{,.1,.2,.completed}) lease_address_field=1
run_script_library=$(dpkg --listfiles kea-common | grep '/libdhcp_run_script.so$')
# Kea 2.0 tries its interface only once, and runs on without it if it has no link or no address.
service_lines="ExecStart=sh -c 'until grep -qsx -e up -e unknown /sys/class/net/$SCMT_INTERFACE/operstate && \\
    ip -4 -o address show dev $SCMT_INTERFACE | grep -q inet; do sleep 0.5; done; exec kea-dhcp4 -c $config'
Environment=KEA_PIDFILE_DIR=/run/lock/kea KEA_LOCKFILE_DIR=/run/lock/kea
RuntimeDirectory=lock/kea
RuntimeDirectoryPreserve=yes
AmbientCapabilities=CAP_NET_BIND_SERVICE CAP_NET_RAW
User=_kea"

# Kea runs as its own user, and from version 3 on takes scripts from this folder alone.
prepare_server() {
    put_file /usr/share/kea/scripts/scmt 755 <<<$'#!/bin/sh\nexec /usr/share/scmt/dhcpd-hooks/kea "$@"'
    install -d -o _kea -g _kea -m 750 /var/lib/kea
    chown _kea /var/spool/scmt /var/lib/scmt/tokens/hook
    allow_in_apparmor usr.sbin.kea-dhcp4 dhcp/kea/apparmor
    allow_in_apparmor usr.sbin.kea-lfc dhcp/kea/apparmor
}

check_config() {
    setpriv --reuid _kea --regid _kea --init-groups env KEA_LOCKFILE_DIR=none kea-dhcp4 -t "$1"
}

pool() {
    [[ $1 == "$SCMT_POOL_FIRST" ]] || printf ,
    echo "{ \"pool\": \"$1 - $2\" }"
}

# The list starts with the master, so that each of these may start with a comma.
reservation() {
    echo ", { \"hw-address\": \"$3\", \"ip-address\": \"$2\", \"hostname\": \"$1\", \"client-classes\": [\"node\"] }"
}
