#!/bin/bash
# A board on which a kubelet can run. lib/container.sh gives it cgroups, and a disk that is no overlay.
set -euo pipefail

install /dev/stdin /usr/local/sbin/lab-container-host <<'END'
#!/bin/bash
set -euo pipefail
# These are the host's own groups, which systemd-nspawn has mounted read-only.
findmnt --list --noheadings --types cgroup --output TARGET | xargs -n 1 mount -o remount,bind,rw

# As a Raspberry Pi's firmware does.
line=/boot/firmware/cmdline.txt
[[ ! -e $line ]] || head -n 1 "$line" | grep -qw cgroup_enable=memory || umount /sys/fs/cgroup/memory

# The kubelet insists on setting these, and on reading the kernel's log. Both are the machine's, so it gets stand-ins.
for setting in vm/{overcommit_memory,panic_on_oom} kernel/{panic,panic_on_oops} kernel/keys/root_max{keys,bytes}; do
    install -D -m 644 "/proc/sys/$setting" "/run/lab-sysctl/$setting"
    mount --bind "/run/lab-sysctl/$setting" "/proc/sys/$setting"
done
ln -s null /dev/kmsg

# systemd looks only once for the controllers that it may use.
systemctl daemon-reexec
END

cat >/etc/systemd/system/lab-container-host.service <<END
[Unit]
DefaultDependencies=no
After=systemd-journald.service
Before=sysinit.target

[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=/usr/local/sbin/lab-container-host

[Install]
WantedBy=sysinit.target
END
systemctl enable lab-container-host.service
