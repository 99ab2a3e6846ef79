# shellcheck shell=bash disable=SC2034
config=/etc/scmt-dnsmasq.conf
lease_files=(/var/lib/misc/scmt.leases) lease_address_field=3
service_lines="ExecStart=dnsmasq --keep-in-foreground --conf-file=$config"

prepare_server() {
    mkdir -p /var/lib/misc
}

check_config() {
    dnsmasq --test --conf-file="$1"
}

pool() {
    echo "dhcp-range=$1,$2,$SCMT_NETMASK,2m"
}

reservation() {
    echo "dhcp-host=$3,$2,$1,24h"
}
