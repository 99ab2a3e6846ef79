#!/bin/bash
# find-boards INTERFACE NETWORK SPARE-ADDRESS LIKELY-ADDRESS...: on a master that is not set up.
# Prints the address of each host behind the interface, and an empty line. They can be reached until its input ends.
set -euo pipefail
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
interface=$1 network=$2 spare=$3/${2#*/}
shift 3
borrowed=()

borrow() {
    ip address add "$@" dev "$interface" 2>/dev/null || return 0
    borrowed+=("$1")
}

give_back() {
    local address
    for address in "${borrowed[@]}"; do
        ip address delete "$address" dev "$interface" 2>/dev/null || true
    done
}
trap give_back EXIT

ip link set dev "$interface" up
for _ in {1..100}; do
    [[ $(ip -o link show dev "$interface") != *LOWER_UP* ]] || break
    sleep 0.1
done

# By IPv4, a board keeps its address for a day without its master.
[[ $(ip -4 -o address show to "$network") ]] || borrow "$spare"
if [[ $(ip -4 -o address show dev "$interface" to "$network") ]]; then
    for address; do
        echo 2>/dev/null >"/dev/udp/$address/9" || true
    done
fi

# By IPv6, it has a link-local address, whatever its network was and even after a restart.
[[ $(ip -6 -o address show dev "$interface" scope link -tentative) ]] || borrow fe80::5c:1/64 nodad
perl - "$interface" "$(<"/sys/class/net/$interface/ifindex")" <<'END' || true
use Socket qw(:all);
my ($interface, $index) = @ARGV;
socket(my $icmp, AF_INET6, SOCK_RAW, IPPROTO_ICMPV6) or sleep 3, exit;
setsockopt($icmp, IPPROTO_IPV6, IPV6_MULTICAST_LOOP, 0);
$| = 1;
$SIG{ALRM} = sub {
    exit if $pings++ == 3;
    send($icmp, pack('C x7', 128), 0, pack_sockaddr_in6(0, inet_pton(AF_INET6, 'ff02::1'), $index));
    alarm 1;
};
kill ALRM => $$;
while (1) {
    my $sender = recv($icmp, my $packet, 1500, 0) or next;
    my (undef, $address, $scope) = unpack_sockaddr_in6($sender);
    print inet_ntop(AF_INET6, $address), "%$interface\n" if ord($packet) == 129 && $scope == $index;
}
END

ip -4 neighbour show dev "$interface" | sed -n '/ lladdr /s/ .*//p'
echo
read -r _ || true
