#!/bin/bash
# A Raspberry Pi's firmware switches the memory cgroup off, unless the kernel's line switches it on again.
source "$SCMT_LIB"

in_container || install_packages dbus
! grep -qsw memory /sys/fs/cgroup/cgroup.controllers || exit 0
for line in /boot/firmware/cmdline.txt /boot/cmdline.txt; do
    [[ -e $line ]] || continue
    # All words must be on the first line. The partition is FAT, which has no modes to keep.
    grep -qw cgroup_enable=memory "$line" || sed --in-place '1s/\s*$/ cgroup_enable=memory/' "$line"
    touch /run/reboot-required /run/scmt-memory-cgroup-owed
    echo "The memory cgroup is on from the next boot. Until then Slurm polls. Run: scmt reboot $SCMT_NODE_NAME"
    break
done
