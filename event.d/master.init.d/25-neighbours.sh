#!/bin/bash
# Linux keeps track of 1,024 neighbours unless told otherwise, and then loses nodes at random.
source "$SCMT_LIB"

# The table belongs to the whole machine.
! in_container || exit 0
(($(</proc/sys/net/ipv4/neigh/default/gc_thresh3) < 16384)) || exit 0

put_file /etc/sysctl.d/60-scmt-neighbours.conf <<END
# Written by SCMT.
net.ipv4.neigh.default.gc_thresh2 = 8192
net.ipv4.neigh.default.gc_thresh3 = 16384
END
systemctl restart systemd-sysctl.service
