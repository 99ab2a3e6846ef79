#!/bin/bash
# dnf 4, firewalld, NetworkManager, sshd.service, chronyd.service and the group wheel. No apt, dpkg, Perl or tar.
# Follows the group "core" of Fedora's comps-f41.xml, fedora-disk-base.ks, and Fedora's spec files of sudo, chrony and firewalld.
# /srv/rpms holds two states of a repository, which a test publishes as http://mirror.lab/files/rpms.
set -euo pipefail

apt-get install --yes dnf rpm createrepo-c firewalld network-manager chrony

systemctl disable systemd-networkd.service systemd-networkd.socket
rm /etc/systemd/network/80-eth0.network
printf '[connection]\nid=wired\ntype=ethernet\ninterface-name=eth0\n[ipv6]\nmethod=disabled\n' |
    install -m 600 /dev/stdin /etc/NetworkManager/system-connections/wired.nmconnection
# The machine's kernel may lack the module for this.
sed -i 's/^IPv6_rpfilter=.*/IPv6_rpfilter=no/' /etc/firewalld/firewalld.conf

systemctl disable ssh.service chrony.service
sed /^Alias=/d /lib/systemd/system/ssh.service >/lib/systemd/system/sshd.service
rm -r /lib/systemd/system/{ssh.service,ssh.socket,chrony.service} /etc/init.d/{ssh,chrony} /etc/chrony
echo 'makestep 1.0 3' >/etc/chrony.conf
# -x leaves the machine's clock alone.
printf '[Service]\nExecStart=/usr/sbin/chronyd -n -x -f /etc/chrony.conf\n[Install]\nWantedBy=multi-user.target\n' >/lib/systemd/system/chronyd.service
systemctl enable sshd chronyd firewalld

groupmod --new-name wheel sudo
sed -i 's/^%sudo/%wheel/' /etc/sudoers
chmod 4111 /usr/bin/sudo
chmod 0 /etc/shadow
printf '%s\n' ID=like-fedora VERSION_ID=41 'PRETTY_NAME="Like Fedora 41"' >/usr/lib/os-release

# A container has no SELinux. These note what they are asked to do.
for program in selinuxenabled restorecon chcon setsebool; do
    # shellcheck disable=SC2016
    printf '#!/bin/sh\necho "%s $*" >>/var/log/selinux-calls\n' "$program" | install /dev/stdin "/usr/sbin/$program"
done
printf '#!/bin/sh\necho "use_nfs_home_dirs --> off"\n' | install /dev/stdin /usr/sbin/getsebool

# Debian's rpm keeps its database in each user's home.
mkdir -p /etc/rpm /etc/dnf/vars /etc/yum.repos.d
echo '%_dbpath /var/lib/rpm' >/etc/rpm/macros
echo 41 >/etc/dnf/vars/releasever
printf '[lab]\nname=Lab\nbaseurl=http://mirror.lab/files/rpms\ngpgcheck=0\nskip_if_unavailable=True\n' >/etc/yum.repos.d/lab.repo

# build NAME VERSION FILE CONTENT [TAG...]: an RPM of one program.
build() {
    printf '%s\n' "Name: $1" "Version: $2" 'Release: 1' 'Summary: For the lab' 'License: None' 'AutoReqProv: no' "${@:5}" \
        '%description' '%install' "install -D $4 %{buildroot}$3" '%files' "$3" >/run/lab.spec
    rpmbuild --quiet -bb --define '_topdir /run/rpmbuild' --define '_rpmdir /run/rpms' --define '_build_id_links none' \
        --define '__os_install_post %{nil}' /run/lab.spec
}

publish() {
    createrepo_c --quiet /run/rpms
    mkdir -p /srv/rpms
    tar -C /run -cf "/srv/rpms/$1.tar" rpms
}

build tar 1 /usr/bin/tar /usr/bin/tar
build nfs-utils 1 /usr/sbin/mount.nfs4 /bin/false
build greeter 1 /usr/bin/greeter /bin/echo 'Requires: greeter-libs' 'Recommends: greeter-extras'
build vim-enhanced 1 /usr/bin/vim /bin/true 'Provides: vim'
for name in greeter-libs greeter-extras owners-own kernel-core make; do
    build "$name" 1 "/usr/bin/$name" /bin/true
done
publish first
build kernel-core 2 /usr/bin/kernel-core /bin/true
build newcomer 1 /usr/bin/newcomer /bin/true
publish later

rm -r /usr/bin/{apt*,dpkg*,perl*,tar} /etc/apt /var/lib/dpkg
