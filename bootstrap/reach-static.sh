#!/bin/bash
# reach-static.sh INTERFACE MAC ADDRESS NEIGHBOUR: joins its input and output to the SSH port of a board with a static address.
# It runs in a network namespace of its own, as the board's neighbour, since the master may have that very network on its uplink.
set -euo pipefail
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
interface=$1 mac=$2 address=$3 neighbour=$4

nsenter --net="/proc/$PPID/ns/net" ip link add link "$interface" name scmt-static netns $$ type macvlan mode private
ip address add "$neighbour" peer "$address" dev scmt-static
ip link set dev scmt-static up
# Asking for the board tells it our MAC. Copies of one card share an address, so the answer is not used.
echo >"/dev/udp/$address/9"
ip neighbour replace "$address" lladdr "$mac" dev scmt-static

exec 3<>"/dev/tcp/$address/22"
cat <&0 >&3 &
exec cat <&3
