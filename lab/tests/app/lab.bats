#!/usr/bin/env bats
# The lab is what it claims to be. The other system tests prove nothing otherwise.

bats_require_minimum_version 1.5.0

lab() {
    "$BATS_TEST_DIRNAME/../../lab" "$@"
}

# answers FROM ADDRESS [PORT]
answers() {
    lab enter "$1" timeout 1 bash -c ": </dev/tcp/$2/${3:-22}"
}

eventually() {
    local deadline=$((SECONDS + 30))
    until "$@" 2>/dev/null; do
        ((SECONDS < deadline)) || return 1
        sleep 0.2
    done
}

# There is no DHCP server without SCMT.
give_addresses() {
    lab enter master ip address replace 10.46.1.1/16 dev eth1
    lab enter master ip link set eth1 up
    lab enter board-1 ip address replace 10.46.0.9/16 dev eth0
    eventually answers master 10.46.0.9
}

machine_state() {
    ip -brief link | cut -d ' ' -f 1
    cut -d ' ' -f 2 /proc/mounts
    losetup --all
    cat /proc/sys/net/ipv4/ip_forward
}

setup_file() {
    lab down
    machine_state >"$BATS_FILE_TMPDIR/before"
    lab up 2
}

teardown_file() {
    lab down
}

@test "hosts boot as stock systems, and boards are clones" {
    for host in master board-1 board-2; do
        lab enter "$host" systemctl is-system-running
        lab enter "$host" test ! -e /etc/scmt
    done
    identity=(cat /etc/hostname /etc/machine-id /etc/ssh/ssh_host_ed25519_key.pub)
    first=$(lab enter board-1 "${identity[@]}")
    [[ $first == odroid* && $first == "$(lab enter board-2 "${identity[@]}")" ]]
    [[ $(lab enter board-2 cat /sys/class/net/eth0/address) == 00:1e:06:30:0a:02 ]]
    run -1 lab enter board-1 runuser -u odroid -- sudo -n true
    lab enter board-1 runuser -u odroid -- sudo -S true <<<odroid
}

@test "enter passes words, input and exit status, and no environment" {
    # shellcheck disable=SC2016
    LEAK=1 run -7 lab enter board-1 bash -c 'echo "$1|$(cat)|${LEAK:-}"; exit 7' - 'a  $b' <<<in
    # shellcheck disable=SC2016
    [[ $output == 'a  $b|in|' ]]
}

@test "hosts share /cluster and no other folder" {
    lab enter board-1 touch /cluster/shared /root/own
    lab enter master test -e /cluster/shared
    lab enter board-2 test ! -e /root/own
}

@test "a host may not set the machine's clock or kernel settings" {
    local sys_time=25
    for process in 1 self; do
        allowed=$(lab enter master sed -n 's/^CapBnd:\t/0x/p' "/proc/$process/status")
        ((allowed != 0 && (allowed >> sys_time & 1) == 0))
    done
    lab enter master test ! -w /proc/sys/vm/swappiness
    lab enter master test -w /proc/sys/net/ipv4/ip_forward
}

@test "the mirror serves signed packages and files, and logs it" {
    lab enter master apt-get update --error-on=any
    lab enter master apt-get install --yes --no-install-recommends nftables
    lab serve "$BATS_TEST_FILENAME"
    lab enter master curl -fsS http://mirror.lab/files/lab.bats | cmp - "$BATS_TEST_FILENAME"
    lab mirror-log | grep 'GET /debian/pool/bookworm/nftables_.* 200 '
}

@test "a board reaches the mirror only through NAT, and the mirror leads nowhere" {
    [[ $(lab enter mirror ip route | cut -d ' ' -f 1) == 198.51.100.0/24 ]]
    give_addresses
    lab enter board-1 ip route add default via 10.46.1.1
    lab enter master tee /proc/sys/net/ipv4/ip_forward <<<1
    run ! answers board-1 198.51.100.1 80
    lab enter master nft -f - <<<'table ip nat {
        chain out { type nat hook postrouting priority srcnat; oifname eth0 masquerade; }
    }'
    eventually answers board-1 198.51.100.1 80
}

@test "a pulled cable cuts a board off until it is plugged in" {
    give_addresses
    lab unplug board-1
    run ! answers master 10.46.0.9
    [[ $(lab enter board-1 cat /sys/class/net/eth0/carrier) == 0 ]]
    lab plug board-1
    give_addresses
}

@test "a power cut loses the addresses and keeps the disk" {
    give_addresses
    lab enter board-1 touch /root/kept
    lab power-off board-1
    run ! answers master 10.46.0.9
    run -1 lab enter board-1 true
    lab power-on board-1
    lab enter board-1 test -e /root/kept
    run -0 lab enter board-1 ip address
    [[ $output != *10.46.0.9* ]]
}

@test "a host that reboots comes back" {
    lab enter board-2 touch /run/before-reboot
    # The reboot may end the command that asked for it.
    lab enter board-2 reboot || true
    eventually lab enter board-2 test ! -e /run/before-reboot
    eventually lab enter board-2 systemctl is-active ssh
}

@test "a re-flashed board has a fresh disk and the same MAC" {
    lab enter board-1 touch /root/old
    lab reflash board-1
    lab enter board-1 test ! -e /root/old
    [[ $(lab enter board-1 cat /sys/class/net/eth0/address) == 00:1e:06:30:0a:01 ]]
}

@test "a name that is no host's is refused" {
    run -2 lab reflash ../cluster
    run -2 lab power-on board-256
    run -2 lab up three
    lab enter master test -e /cluster/shared
}

@test "a card of a set size fills up, and a power cut takes from it what was not synced" {
    [[ -e /dev/loop-control ]] || skip 'the kernel has no loop devices'
    LAB_CARD_MB=1000 lab up 2
    run -1 lab enter board-1 fallocate --length 1G /large
    lab enter board-1 sh -c 'rm /large; echo kept >/synced; sync /synced /; echo lost >/cached'
    lab power-off board-1
    lab power-on board-1
    [[ $(lab enter board-1 sh -c 'cat /synced /cached 2>/dev/null') == kept ]]
}

@test "a power cut ends a FUSE server that waits for its own answer" {
    [[ -e /dev/fuse ]] || skip 'the kernel has no FUSE'
    lab up 1
    # It answers the kernel's greeting, and then takes its child's request.
    lab enter board-1 sh -c 'cat >/run/server.pl && systemd-run perl /run/server.pl' <<'END'
        $^F = 9;
        open FUSE, "+<", "/dev/fuse";
        system qw(mount --internal-only -t fuse -o), "fd=" . fileno(FUSE) . ",rootmode=40000,user_id=0,group_id=0", "silent", "/mnt";
        sysread FUSE, $greeting, 1 << 17;
        syswrite FUSE, pack "LLQ LL x16", 40, 0, unpack("x8 Q", $greeting), 7, 8;
        fork or stat "/mnt/file" or exit;
        sysread FUSE, $request, 1 << 17 and mkdir "/run/asked";
        sleep;
END
    lab enter board-1 timeout 10 sh -c 'until [ -e /run/asked ]; do sleep 0.1; done'
    lab power-off board-1
}

@test "down leaves nothing, even when the lab's files are lost" {
    folder=${SCMT_LAB_DIR:-/var/cache/scmt-lab}
    group=$("$BATS_TEST_DIRNAME/../../lib/call" eval "echo \$CGROUP")
    grep -x 'populated 1' "$group/cgroup.events"
    rm "$folder/running/switch.pid"
    lab down
    [[ ! -e $group && ! -e $folder/running ]]
    machine_state | diff "$BATS_FILE_TMPDIR/before" -
}
