#!/usr/bin/env bats
# Images, DHCP and TFTP, with a scripted firmware. lab/tests/arm/diskless.bats boots real ones. The tests run in order.
# shellcheck disable=SC2016
load ../helpers
load ../netboot/helpers

setup_file() {
    fresh_cluster 1
    prepare_netboot_master
    make_archive pi boot/firmware/{config.txt,cmdline.txt,bootcode.bin,start.elf,overlays/a.dtbo}
    on master sh -ec 'cd /root; gunzip pi.tar.gz; ln -s /etc/owned link; tar -rf pi.tar --transform s,link,./boot/firmware/.root,S link; gzip pi.tar'
    make_archive pc boot/{vmlinuz,initrd.img}-6.1 usr/lib/grub/x86_64-efi/monolithic/grubnetx64.efi
}

@test "an image with another checksum, or one that reaches outside its folder, is not added" {
    run -1 scmt image add pi /root/pi.tar.gz --sha256 "$(printf '0%.0s' {1..64})"
    [[ $output == *'not the one that was given'* ]]
    on master bash -ec 'cd "$(mktemp -d)"; ln -s /etc out; ln -s /proc/1/root/etc host; echo x >file
        tar -cf /root/links.tar out host; tar -rf /root/links.tar --transform s,file,out/owned, file
        tar -rf /root/links.tar --transform s,file,host/owned, file; tar -rPf /root/links.tar --transform s,file,../../../owned, file'
    run -1 scmt image add links /root/links.tar
    [[ $output == *'outside its folder'* ]]
    [[ ! $(on master find /etc /cluster -name owned) ]]
    [[ $(scmt image list --json) == '[]' && ! $(on master ls "$NETBOOT/images") ]]
}

@test "a Raspberry Pi waits for approval, and then gets its firmware, its address and a root of its own" {
    on master cat /root/pi.tar.gz >"$BATS_TEST_TMPDIR/pi.tar.gz"
    scmt image add pi "$(lab serve "$BATS_TEST_TMPDIR/pi.tar.gz")"
    scmt image default pi
    scmt image list | grep ready,default
    put master /etc/scmt/conf.d/admission.yaml <<<'admission: approve'
    on master systemctl reload scmtd
    without_card board-2
    run -1 boots board-2 0 bootcode.bin start.elf
    [[ $output == *bootcode.bin*'No file start.elf'* ]]
    eventually 10 node_is "$(mac_of board-2)" .phase pending
    scmt approve "$(mac_of board-2)"
    eventually 30 boots board-2 0 start.elf
    run -0 boots board-2 0 overlays/a.dtbo cmdline.txt
    [[ $output == '10.46.1.3 10.46.1.1'*a.dtbo*"nfsroot=10.46.1.1:$(root_of board-2),"* ]]
    [[ $(on master grep -v '^#' /etc/exports.d/scmt-netboot.exports) == "$(root_of board-2) 10.46.1.3/32("* ]]
    on master test ! -e /etc/owned
    run ! on master su odroid -c "ls $(root_of board-2)"
    [[ $output == *'Permission denied'* ]]
}

@test "an image comes from a cluster file, and a scope gives it to a board" {
    scmt apply --no-wait - <<END
nodes: {"$(mac_of board-3)": {id: 7}}
groups: {pcs: node-7}
images: {pc: {from: /root/pc.tar.gz, on: "@pcs"}}
END
    without_card board-3
    eventually 40 boots board-3 7 grubnetx64.efi grub/node.cfg
    [[ $(boots board-3 7 vmlinuz pxelinux.cfg/default) == '10.46.1.8 10.46.1.1 grubnetx64.efi'*vmlinuz-6.1*"$(root_of board-3)"* ]]
    run -1 boots board-3 7 "../$(mac_of board-2 | tr : -)/cmdline.txt"
    [[ $(scmt export | scmt apply --dry-run -) == 'Nothing to change.' ]]
    run -2 scmt image remove pc
}

@test "dnsmasq and Kea answer each firmware as ISC dhcpd does" {
    for server in isc dnsmasq kea; do
        put master /etc/scmt/conf.d/dhcp.yaml <<<"dhcp: {server: $server}"
        on master systemctl reload scmtd
        eventually 200 serves_dhcp "$server"
        [[ $(boots board-2 0 start.elf | xargs) == '10.46.1.3 10.46.1.1 start.elf' ]]
        [[ $(boots board-3 11) == '10.46.1.8 10.46.1.1 grubnetaa64.efi' ]]
        [[ $(boots board-3 22 vmlinuz | xargs) == '10.46.1.8 10.46.1.1 vmlinuz-6.1' ]]
    done
}

@test "a node with a card gets nothing to boot until netboot enable, which sets a Pi's boot order" {
    [[ ! $(on master ls "$NETBOOT/tftp/$(mac_of board-1 | tr : -)") ]]
    run -2 scmt reimage node-1
    [[ $output == *'boots from its card'* ]]
    # As the real program does: it prints the config, or takes a new one.
    put node-1 /usr/local/bin/rpi-eeprom-config 755 <<<$'#!/bin/sh\nif [ $# = 0 ]; then printf "[all]\\nBOOT_UART=0\\nBOOT_ORDER=0xf41\\n"; else cp "$2" /root/eeprom; fi'
    scmt netboot enable node-1 --image pc
    holds node-1 /root/eeprom '[all] BOOT_UART=0 [all] BOOT_ORDER=0xf12'
    root=$(root_of board-1)
    on master mountpoint "$root"
    scmt netboot disable --yes node-1
    on master test ! -e "$root"
}

# bats test_tags=slow
@test "reimage keeps the root while a step, such as that of the replicated /cluster, has it wait" {
    step event.d/device.jobs.d/10-hold.sh 'echo "leave to $SCMT_UPKEEP"'
    scmt netboot enable node-1 --image pc
    root=$(root_of board-1)
    run timeout 15 "$LAB/lab" enter master scmt reimage node-1
    [[ $output == *'node-1: waits for leave to reimage'* ]]
    scmt resume node-1
    on master rm /etc/scmt/event.d/device.jobs.d/10-hold.sh
    [[ $(root_of board-1) == "$root" ]]
    on master mountpoint "$root"
    scmt netboot disable --yes node-1
}

# bats test_tags=slow
@test "restoring an older backup keeps the files of a newer root" {
    scmt backup /root/older.tar.gz
    scmt netboot enable node-1 --image pc
    put master "$(root_of board-1)/thesis" <<<'only copy'
    scmt restore --force /root/older.tar.gz
    eventually 60 on master grep -r 'only copy' "$NETBOOT/set-aside"
    on master mountpoint "$(root_of board-2)"
    [[ ! $(on master find "$NETBOOT/roots" -maxdepth 2 -name before-restore) ]]
    on master rm -r "$NETBOOT/set-aside"
}

@test "a full disk is refused ahead of time, and the last image takes the services with it" {
    scmt remove-device "$(mac_of board-2),$(mac_of board-3)"
    eventually 10 scmt image remove pi
    on master mount -t tmpfs -o size=1G tmpfs "$NETBOOT/images"
    run -1 scmt image add more /root/pi.tar.gz
    [[ $output == *'2 GB must stay free'* ]]
    on master umount "$NETBOOT/images"
    scmt image remove pc
    run -0 on master find "$NETBOOT" -mindepth 2
    [[ ! $output ]]
    run ! on master systemctl is-active scmt-tftp
    [[ $output == inactive ]]
}
