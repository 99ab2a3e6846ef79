#!/bin/bash
source "$SCMT_LIB"

in_container || install_packages dbus
! grep -qsw memory /sys/fs/cgroup/cgroup.controllers || exit 0
[[ $(kernel_line_file) ]] || exit 0
enable_memory_cgroup
touch /run/reboot-required /run/scmt-memory-cgroup-owed
echo "The memory cgroup is on from the next boot. Until then Slurm polls. Run: scmt reboot $SCMT_NODE_NAME"
