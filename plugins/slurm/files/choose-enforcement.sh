#!/bin/bash
# Before each start of slurmd: limits jobs by cgroups where this boot's kernel can, and else by polling.
# Written by SCMT; edits are overwritten.
set -euo pipefail
mark='# Written by SCMT at each start of slurmd.'

has_controller() {
    grep -qsw "$1" /sys/fs/cgroup/cgroup.controllers
}

# Slurm refuses version 2 beside version 1, and asks for its scope over D-Bus.
has_cgroups() {
    has_controller memory && [[ $(</proc/self/cgroup) == 0::* && -S /run/dbus/system_bus_socket ]] &&
        compgen -G '/usr/lib/*/slurm-wlm/cgroup_v2.so' >/dev/null
}

# slurmd loads a cgroup plugin even if nothing uses it.
cgroups=(CgroupPlugin=cgroup/v1)
if [[ -e /run/scmt-jobs-without-memory ]]; then
    settings=(ProctrackType=proctrack/linuxproc TaskPlugin=task/affinity)
elif has_cgroups; then
    settings=(ProctrackType=proctrack/cgroup 'TaskPlugin=task/cgroup,task/affinity')
    cgroups=(CgroupPlugin=cgroup/v2 ConstrainRAMSpace=yes)
    ! has_controller cpuset || cgroups+=(ConstrainCores=yes)
    [[ ! -e /sys/fs/cgroup/system.slice/memory.swap.max ]] || cgroups+=(ConstrainSwapSpace=yes)
else
    settings=(ProctrackType=proctrack/linuxproc TaskPlugin=task/affinity
        'JobAcctGatherParams=OverMemoryKill,UsePss' JobAcctGatherFrequency=task=2)
fi

replace() {
    printf '%s\n' "$mark" "${@:2}" >"$1.$$"
    mv "$1.$$" "$1"
}
replace /etc/slurm/cgroup.conf "${cgroups[@]}"
replace /etc/slurm/scmt-enforcement.conf "${settings[@]}"
