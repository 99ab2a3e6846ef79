#!/bin/bash
# Describes this host, one "key value" a line. Needs no privilege and changes nothing.
echo "cores $(nproc)"
# Debian's names on every system, so that steps can compare them.
architecture=$(dpkg --print-architecture 2>/dev/null || uname -m)
case $architecture in
    x86_64) architecture=amd64 ;;
    aarch64) architecture=arm64 ;;
    armv7l) architecture=armhf ;;
esac
echo "architecture $architecture"
read -r _ kibibytes _ </proc/meminfo
echo "memory $((kibibytes / 1024))"
(source /etc/os-release && echo "system ${ID-linux} ${VERSION_ID-}")
for file in /proc/device-tree/model /sys/class/dmi/id/product_name; do
    [[ -r $file ]] && echo "model $(tr -d '\0' <"$file")"
done
[[ -e /etc/machine-id ]] && echo "machine $(</etc/machine-id)"
[[ -e /var/lib/scmt/stamp ]] && echo "stamp $(</var/lib/scmt/stamp)"

[[ -d /run/systemd/system ]] || echo "lacks systemd"
((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)) || echo "lacks Bash 4.4"

# event.d/lib/packages.sh has the same rule.
PATH+=:/usr/sbin:/sbin
if command -v apt-get >/dev/null && [[ -s /var/lib/dpkg/status ]]; then
    echo "packages apt"
elif command -v dnf dnf5 >/dev/null && [[ ! -e /run/ostree-booted ]]; then
    echo "packages dnf"
else
    echo "packages none"
    # Elsewhere these are part of the system, or enrol.sh installs them.
    for program in sudo tar gzip awk find sed grep ip flock setsid setpriv useradd; do
        # Only one group may be allowed to run sudo.
        command -v "$program" >/dev/null || [[ -e /usr/bin/$program ]] || echo "lacks $program"
    done
fi

for file in /sys/class/net/*/address; do
    echo "mac $(<"$file")"
done

# The servers that apt uses, also where they already go through the master's cache.
grep -ihsE '^[[:space:]]*(deb|uris:)' /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources} |
    sed -E 's#http://[0-9.]+:9999/(https?)_([^/_]+)_#\1://\2:#g; s#http://[0-9.]+:9999/(https?)_#\1://#g' |
    grep -oE 'https?://[^/[:space:]]+' | sort -u | sed 's/^/repository /'
exit 0
