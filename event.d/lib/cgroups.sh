# shellcheck shell=bash
# The kernel's controllers, with which a plugin limits its jobs.

# has_cgroup CONTROLLER: of either version.
has_cgroup() {
    grep -qsw "$1" /sys/fs/cgroup/cgroup.controllers || [[ -e /sys/fs/cgroup/$1/tasks ]]
}

# Prints the file with the kernel's command line, on a Raspberry Pi.
kernel_line_file() {
    local file
    for file in /boot/firmware/cmdline.txt /boot/cmdline.txt; do
        [[ ! -e $file ]] || { echo "$file" && return; }
    done
}

# A Raspberry Pi's firmware switches the memory cgroup off, unless the kernel's line switches it on again. It needs a reboot.
enable_memory_cgroup() {
    local file
    file=$(kernel_line_file)
    # All words must be on the first line. The partition is FAT, which has no modes to keep.
    grep -qw cgroup_enable=memory <(head -n 1 "$file") || sed --in-place '1s/\s*$/ cgroup_enable=memory/' "$file"
}
