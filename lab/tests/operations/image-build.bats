#!/usr/bin/env bats
# bats file_tags=slow
# scmt image build, for the lab's own architecture.
load ../helpers
load ../netboot/helpers

@test "Debian is built through the package cache, with a kernel, an initramfs that has NFS, and GRUB" {
    LAB_MASTER=master-builder fresh_master
    scmt init --interface eth1
    prepare_netboot_master
    run -1 scmt image build debian --arch amd64 --suite nosuch --mirror http://mirror.lab/debian
    [[ $output == *'The build failed'* ]]
    scmt image build debian --arch amd64 --suite bookworm --mirror http://mirror.lab/debian
    scmt image list --json | jq -e '.[0] | .platform == "amd64" and .state == "ready"'
    image=$NETBOOT/images/$(on master ls "$NETBOOT/images")
    on master test -s "$image/loaders/grubnetx64.efi"
    files=$(on master chroot "$image/root" sh -c 'lsinitramfs /boot/initrd.img-*')
    [[ $files == *nfsv3.ko* && $files == *nfsmount* ]]
    [[ $(on master find /var/cache/approx -name 'linux-image-*.deb') ]]
}
