#!/bin/bash
# A Raspberry Pi needs one reboot for it.
source "$SCMT_LIB"

has_cgroup memory && exit 0
((SCMT_ATTEMPT <= 2)) ||
    fail "$HOSTNAME has no memory cgroup, even with cgroup_enable=memory in $(kernel_line_file). Update its kernel and firmware."
enable_memory_cgroup
echo "Rebooting, to switch the memory cgroup on."
detach systemctl reboot
run_again
