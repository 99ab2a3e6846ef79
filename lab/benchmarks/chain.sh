#!/bin/bash
# A copy to 16 boards, with every cable shaped to one speed, so that the network is the limit and not the processor.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

BOARDS=16 MEGABITS=20 MEGABYTES=30

# shape HOST DEVICE: both ways, and with the machine's tc.
shape() {
    local limit=(root tbf rate "${MEGABITS}mbit" burst 32kb latency 100ms)
    lab beside "$1" tc qdisc replace dev "$2" "${limit[@]}"
    nsenter --target "$(switch_pid)" --net tc qdisc replace dev "$1" "${limit[@]}"
}

# timed NAME COMMAND...: the command copies the payload to /var/tmp/NAME on every board.
timed() {
    seconds_of master "${@:2}"
    quietly on_nodes "echo '$sum /var/tmp/$1' | sha256sum --check && rm /var/tmp/$1" || die "$1 did not arrive whole"
}

fresh_cluster $BOARDS
master_install clustershell taktuk
quietly master scmt install-package taktuk
# TakTuk logs in from board to board, and so needs the master's key on each.
quietly master scmt copy --user scmt /var/lib/scmt/keys/id_ed25519 /var/tmp/key
quietly master install -m 600 /var/lib/scmt/keys/id_ed25519 /var/tmp/key
master dd if=/dev/urandom of=/root/payload bs=1000000 count=$MEGABYTES iflag=fullblock status=none
sum=$(master sha256sum /root/payload | cut -d ' ' -f 1)
shape master eth1
for ((board = 1; board <= BOARDS; board++)); do shape "board-$board" eth0; done
master sh -c "echo $MEGABITS >/run/speed && mount --bind /run/speed /sys/class/net/eth1/speed"

one=$(seconds_of master scmt copy -w node-1 /root/payload /var/tmp/to-one)
scmt=$(timed by-scmt scmt copy /root/payload /var/tmp/by-scmt)
hosts=()
for address in ${NODES//,/ }; do hosts+=(-m "$address"); done
taktuk=$(timed by-taktuk taktuk --dynamic 2 --login scmt --connector 'ssh -i /var/tmp/key -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null' \
    "${hosts[@]}" broadcast put '[' /root/payload ']' '[' /var/tmp/by-taktuk ']')
clush=$(timed by-clush clush -S -l scmt -o "$PEER_SSH" -t 120 -w "$NODES" -c /root/payload --dest /var/tmp/by-clush)

declare -A gathered
for fan_out in off 2 4 8; do
    set_fan_out $fan_out $BOARDS
    for lines in 300 30000; do
        gathered[$fan_out,$lines]=$(mean_milliseconds 3 "scmt exec -b -- seq $lines")
    done
done

heading "chain: $MEGABYTES MB to $BOARDS boards, over cables of $MEGABITS Mbit/s"
figure 'scmt copy to one' "$one" s
figure 'scmt copy' "$scmt" s
figure 'TakTuk, a binary tree' "$taktuk" s
figure 'clush -c' "$clush" s
figure 'all / one' "$(calculate "$scmt / $one")" times
figure 'clush / scmt' "$(calculate "$clush / $scmt")" times
target 'at most 1.5 times a copy to one' "$scmt <= 1.5 * $one"
target 'at least 8 times faster than clush -c' "$clush >= 8 * $scmt"

heading "chain: equal output from $BOARDS boards, over the same cables"
for fan_out in off 2 4 8; do
    figure "1 kB, fan-out $fan_out" "${gathered[$fan_out,300]}" ms
    figure "169 kB, fan-out $fan_out" "${gathered[$fan_out,30000]}" ms
done
