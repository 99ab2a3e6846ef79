#!/bin/bash
# The board gets its packages, its time and its names without the master again.
source "$SCMT_LIB"

for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    [[ -f $list ]] || continue
    sed --regexp-extended --in-place --follow-symlinks \
        -e 's#http://[0-9.]+:9999/(https?)_([^/_[:space:]]+)_([0-9]+)#\1://\2:\3#g' \
        -e 's#http://[0-9.]+:9999/(https?)_#\1://#g' "$list"
done
forget_package_lists
rm -f /etc/apt/apt.conf.d/60scmt /etc/chrony/conf.d/scmt.conf /etc/systemd/timesyncd.conf.d/scmt.conf
drop_block /etc/chrony.conf time
chrony=chronyd.service
[[ ! -d /etc/chrony/conf.d ]] || chrony=chrony.service
for unit in $chrony systemd-timesyncd.service; do
    ! is_running "$unit" || systemctl --no-block restart "$unit"
done

drop_block /etc/ssh/ssh_known_hosts hosts
put_block /etc/hosts hosts <<<"127.0.1.1 $SCMT_NODE_NAME"
