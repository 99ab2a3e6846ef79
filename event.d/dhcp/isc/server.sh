# shellcheck shell=bash disable=SC2034
# The paths are those that dhcpd's AppArmor profile allows.
config=/etc/dhcp/scmt.conf
leases=/var/lib/dhcp/dhcpd.leases.scmt
service_lines="ExecStart=dhcpd -4 -f -q --no-pid -cf $config -lf $leases $SCMT_INTERFACE"
# dhcpd pings an address before it offers it, and a restart drops the offers that wait. Each new node causes a restart, so the
# wait must be short. Before 4.4.2, it cannot be under a second.
ping_timeout='ping-timeout-ms 100;'
[[ ! $(dhcpd --version 2>&1) < isc-dhcpd-4.4.2 ]] || ping_timeout=

prepare_server() {
    touch "$leases"
    allow_in_apparmor usr.sbin.dhcpd dhcp/isc/apparmor
}

check_config() {
    dhcpd -t -q -cf "$1" || dhcpd -t -cf "$1"
}

pool() {
    echo "    pool { range $1 $2; default-lease-time 120; min-lease-time 120; max-lease-time 120; }"
}

reservation() {
    echo "host $1 { hardware ethernet $3; fixed-address $2; option host-name \"$1\"; }"
}
