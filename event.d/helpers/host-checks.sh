# shellcheck shell=bash
# What doctor looks for on the master and on the nodes alike.

# Armbian keeps /var/log in 50 MB of memory.
check_disk() {
    local mount size free clean="'apt-get clean'"
    [[ $(package_manager) == apt ]] || clean='emptying the package cache'
    while read -r mount size free; do
        if ((free < 200 && free * 10 < size)); then
            finding "$mount has $free MB left of $size." "See what fills it with 'du -xh -d 2 $mount'; 'journalctl --vacuum-size=20M' and $clean often help."
        fi
    done < <(df --block-size=1M --output=target,size,avail / /var/log /var/lib/scmt | tail -n +2 | sort -u)
}

# Only a Raspberry Pi can tell. The low bits are now, and bits 16 to 19 since the boot.
check_power() {
    local said flags bit troubles=('Under-voltage' 'A capped clock' 'Throttling' 'The heat limit') fix
    has_command vcgencmd && said=$(timeout 5 vcgencmd get_throttled) && [[ $said =~ ^throttled=(0x[0-9a-fA-F]{1,8})$ ]] || return 0
    flags=${BASH_REMATCH[1]}
    for bit in 0 1 2 3; do
        fix='Give it a heat sink or a fan, and check its power.'
        ((bit > 0)) || fix='Use a stronger power supply, and a shorter, thicker cable.'
        if ((flags >> bit & 1)); then
            finding "${troubles[bit]} is in effect now." "$fix"
        elif ((flags >> (bit + 16) & 1)); then
            finding "${troubles[bit]} has occurred since the boot, but not now." "$fix"
        fi
    done
}
