#!/usr/bin/env bats
# A board with no disk, with real U-Boot and UEFI firmware, on a root over real NFS. The tests run in order.
# shellcheck disable=SC2016,SC2088

load helpers

DISKS=${SCMT_LAB_DIR:-/var/cache/scmt-lab}/arm/running

setup_file() {
    LAB_ARCHITECTURE=arm64 vm up master
    on master sh -c 'growpart /dev/vda 1 && resize2fs /dev/vda1'
    vm install
    scmt init --interface eth0
}

teardown_file() {
    vm down
}

# start FIRMWARE: prints the seconds from power-on until the board is a ready node.
start() {
    local began=$SECONDS
    LAB_FIRMWARE=$1 vm power-on board
    board_is_ready >&2
    echo $((SECONDS - began))
}

stop() {
    scmt poweroff node-1 --yes
    vm power-off board
}

root_is_on_the_master() {
    [[ $(on board findmnt --noheadings --output SOURCE /) == 10.46.1.1:/var/lib/scmt/netboot/roots/*/root ]]
}

@test "a disk image whose boot folder leads outside is refused" {
    on master sh -ec 'cd /var/tmp; mkdir -p system/etc/systemd boot /root/target; ln -s /root/target system/boot; touch boot/config.txt
        truncate --size=20M links.img; printf "start=1MiB, size=8MiB\nstart=10MiB, size=8MiB\n" | sfdisk --quiet links.img
        mke2fs -qF -t ext4 -d system -E offset=1048576 links.img 8M; mke2fs -qF -t ext4 -d boot -E offset=10485760 links.img 8M'
    run -1 scmt image add links /var/tmp/links.img
    [[ $output == *'outside its folder'* && ! $(on master ls /root/target) ]]
}

@test "a vendor's disk image is added" {
    cp --sparse=always "$DISKS/board/disk" "$DISKS/files/vendor.img"
    truncate --size=2100M "$DISKS/files/vendor.img"
    scmt image add vendor /srv/files/vendor.img
    scmt image default vendor
    scmt image list --json | jq -e '.[0] | .platform == "arm64" and .byDefault'
}

@test "a board with only U-Boot becomes a ready node, whose root takes under a tenth of the image" {
    start u-boot
    root_is_on_the_master
    [[ $(on board hostname) == node-1 ]]
    own=$(on master sh -c 'du --summarize --block-size=1 /var/lib/scmt/netboot/roots/*/own' | cut -f 1)
    scmt image list --json | jq -e ".[0].bytes > 10 * $own"
}

@test "no other address can mount that root" {
    root=$(on board findmnt --noheadings --output SOURCE /)
    run ! on master mount -t nfs -o vers=3,nolock,retry=0 "$root" /mnt
    [[ $output == *'access denied'* ]]
}

@test "an MPI program runs on it" {
    scmt group add left node-1
    scmt install-plugin openmpi --on @left
    as mpiuser 'cp /usr/share/scmt/examples/hello.c . && ~/openmpi-compile hello.c -o hello'
    runs_hello
}

@test "it rides out a power cut of the master" {
    boot=$(board_boot_id)
    on board sh -c 'echo kept >/root/file'
    on master sync
    vm power-off master
    vm power-on master
    board_is_ready
    [[ $(board_boot_id) == "$boot" ]]
    on board sh -c 'echo again >>/root/file'
}

@test "it keeps its files when it boots again, with UEFI" {
    stop
    start uefi
    on board test -d /sys/firmware/efi
    holds board /root/file 'kept again'
}

@test "reimage drops its files, and it returns with its name, group and plugin, with no approval" {
    on master sh -c "echo 'admission: approve' >/etc/scmt/conf.d/admission.yaml && systemctl reload scmtd"
    scmt reimage node-1
    on board test ! -e /root/file
    scmt nodes --json | jq -e '.[0] | .name == "node-1" and .groups == ["left"] and .plugins.openmpi == "ready"'
    runs_hello
    [[ $(on master ls /var/lib/scmt/netboot/roots | wc -l) == 1 ]]
}
