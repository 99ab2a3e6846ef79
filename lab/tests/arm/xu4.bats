#!/usr/bin/env bats
# Two 32-bit machines with an older kernel, and AppArmor on. The tests run in order.
# shellcheck disable=SC2016,SC2088

load helpers

setup_file() {
    LAB_ARCHITECTURE=armhf vm up master board
    on board sh -ec 'dpkg --purge chrony; dpkg --install /var/spare-packages/*.deb'
    confine_dhcpd
}

teardown_file() {
    vm down
}

# Debian 12 has no profile for it. That of Debian 13 comes from Ubuntu.
confine_dhcpd() {
    local profile=$BATS_FILE_TMPDIR/usr.sbin.dhcpd
    "$LAB/lib/call" kind_image master-13 >/dev/null
    dpkg-deb --fsys-tarfile "$(find "${SCMT_LAB_DIR:-/var/cache/scmt-lab}/cache/mirror/debian/pool/trixie" -name 'isc-dhcp-server_*' -print -quit)" |
        tar --extract --to-stdout ./etc/apparmor.d/usr.sbin.dhcpd >"$profile"
    on master sh -ec "cp $(vm share "$profile") /etc/apparmor.d/; mkdir -p /etc/apparmor.d/dhcpd.d; touch /etc/apparmor.d/local/usr.sbin.dhcpd
        apparmor_parser --replace /etc/apparmor.d/usr.sbin.dhcpd"
}

dhcp_server_is_confined() {
    on master sh -c 'cat /proc/$(systemctl show --value --property MainPID scmt-dhcpd)/attr/current' | grep "$1.*(enforce)"
}

@test "a board joins a master whose dhcpd AppArmor confines" {
    [[ $(on master uname -rm) == 5.10.*armv7l ]]
    vm install
    scmt init --interface eth0
    board_is_ready
    dhcp_server_is_confined dhcpd
    shares_over_nfs joined
}

@test "systemd-timesyncd sets the board's clock by the master's" {
    on board sh -c 'date --set "-1 hour"; systemctl restart systemd-timesyncd'
    eventually 300 board_has_the_time
}

# nfs_knows ADDRESS NAME: the server may also remember clients that have left.
nfs_knows() {
    on master sh -c 'grep -l "^address: \"$0:" /proc/fs/nfsd/clients/*/info | xargs grep -l "^status: confirmed" | xargs grep -h ^name:' "$1" | grep " $2\""
}

@test "renumber moves a node that has /cluster mounted, with no reboot, and NFS learns its new name" {
    boot=$(board_boot_id)
    scmt renumber node-1 7
    shares_over_nfs renumbered
    eventually 120 nfs_knows 10.46.1.8 node-7
    [[ $(board_boot_id) == "$boot" ]]
}

@test "a node on which /cluster is in use reboots for its new name" {
    boot=$(board_boot_id)
    # With --working-directory, systemd would stop it together with the mount.
    on board systemd-run --uid odroid sh -c 'cd /cluster/joined && exec sleep infinity'
    scmt renumber node-7 1
    board_is_ready
    shares_over_nfs back
    eventually 300 nfs_knows 10.46.1.2 node-1
    board_has_rebooted "$boot"
}

@test "a /cluster that has gone stale is mounted anew" {
    on master sh -ec 'systemctl stop nfs-server; mv /cluster /cluster.old; cp -a /cluster.old /cluster; rm -r /cluster.old; systemctl start nfs-server'
    eventually 400 on board cat /cluster/back/down
}

@test "Kea, confined too, reports a lease" {
    on master sh -c 'echo "dhcp: {server: kea}" >/etc/scmt/conf.d/dhcp.yaml'
    scmt init --interface eth0
    eventually 120 dhcp_server_is_confined kea
    on board sh -ec 'mkdir -p /run/systemd/network; ip link add link eth0 name other address 00:1e:06:30:0a:77 type macvlan
        printf "[Match]\nName=other\n[Network]\nDHCP=ipv4\n[DHCPv4]\nRouteMetric=9999\n" >/run/systemd/network/other.network; networkctl reload'
    eventually 300 scmt nodes 00:1e:06:30:0a:77
    scmt remove-device 00:1e:06:30:0a:77
    on board ip link delete other
}

@test "an MPI program is compiled and run with MPICH" {
    board_is_ready
    scmt install-plugin mpich
    as mpiuser 'cp /usr/share/scmt/examples/hello.c . && ~/mpich-compile hello.c -o hello'
    [[ $(as mpiuser 'timeout 900 ~/mpich-run -n 2 ./hello' | sort) == "$(printf 'rank %d of 2 on node-1\n' 0 1)" ]]
}
