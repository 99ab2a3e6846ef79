#!/usr/bin/env bats
# node-1 has apt, node-2 has dnf, and node-3 has neither. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers

setup_file() {
    fresh_master
    lab flash board-2 like-fedora
    lab flash board-3 no-package-manager
    lab unplug board-2
    lab power-on board-2
    publish_rpms first
    scmt init --interface eth1
    add_boards 1
    put master /etc/scmt/plugins/debian-only/plugin.yaml <<<'packages: {apt: []}'
    step plugins/debian-only/device.check.d/10-check.sh 'apt-get --version'
    step plugins/debian-only/device.init.d/10-mark.sh 'touch /root/debian-only'
    scmt install-plugin debian-only
}

publish_rpms() {
    lab enter board-2 cat "/srv/rpms/$1.tar" | tar -C "$BATS_FILE_TMPDIR" -x
    lab serve "$BATS_FILE_TMPDIR/rpms"
}

# in_step NODE SCRIPT: runs it with the library, as a step of a plugin "trial" would.
in_step() {
    on "$1" bash -c 'export SCMT_STATE_DIR=/root/trial; mkdir -p $SCMT_STATE_DIR
        source "$(ls /var/lib/scmt/work/*/lib/scmt.sh | head -n 1)"; eval "$0"' "$2"
}

@test "a board with dnf becomes a node, and gets the tar that it lacks" {
    on board-2 test ! -e /usr/bin/tar -a ! -e /usr/bin/apt-get -a ! -e /usr/bin/perl
    lab plug board-2
    settle 2
    node_is node-2 .phase ready
    [[ $(on board-2 hostname) == node-2 ]]
    [[ $(on board-2 ip -4 -o address show dev eth0) == *" $(node_field node-2 .ip)/16 "* ]]
    on board-2 rpm --query tar
    on board-2 test ! -e /etc/apt
    [[ $(on board-2 chronyc -n sources) == *10.46.1.1* ]]
}

@test "a board with neither becomes a node, once it has the programs that SCMT names" {
    lab unplug board-3
    lab power-on board-3
    on board-3 mv /usr/bin/tar /root/
    lab plug board-3
    eventually 90 node_is "$(mac_of board-3)" .phase failed
    [[ $(node_field "$(mac_of board-3)" .error) == *'lacks tar'* ]]
    on board-3 test ! -e /var/lib/scmt
    on board-3 mv /root/tar /usr/bin/
    scmt retry "$(mac_of board-3)"
    settle 3
    node_is node-3 .phase ready
    [[ $(on board-3 uname -n) == node-3 ]]
    [[ $(on master grep -o 'AAAA.*' /etc/ssh/ssh_known_hosts | sort -u | wc -l) == 3 ]]
}

@test "a plugin without packages for a later board is refused there by name, and holds nothing up" {
    [[ $(node_field node-2 .error) == *'debian-only is refused on node-2'*'no packages for dnf'* ]]
    [[ $(node_field node-3 .error) == *'debian-only is refused on node-3'*'without apt or dnf'* ]]
    on node-2 test ! -e /root/debian-only
    run -1 scmt install-plugin debian-only
    [[ $output == *'debian-only is refused on node-2'* && $output != *'Nothing was changed'* ]]
    scmt install-plugin debian-only --on node-1
    node_is node-2 .error null
}

@test "a shipped plugin is refused there too, and is ready on the node with apt" {
    run -1 scmt install-plugin munin
    [[ $output == *'munin is refused on node-2'* && $output == *'munin is refused on node-3'* ]]
    node_is node-1 .plugins.munin ready
    scmt uninstall-plugin munin
}

@test "exec, copy, monitoring, users and own steps work on all three" {
    on master ssh-keygen -q -t ed25519 -N '' -f /root/ada
    scmt user add ada --key /root/ada.pub
    [[ $(scmt exec -N --user ada -- id -u | xargs) == '3001 3001 3001' ]]
    [[ $(as ada 'ssh node-2 ssh node-3 uname -n') == node-3 ]]
    scmt copy /etc/debian_version /root/copied
    scmt fetch /root/copied /root/back
    on master cmp /etc/debian_version /root/back/node-2/copied
    step event.d/device.init.d/95-own.sh 'source "$SCMT_LIB"; echo "[$(package_manager)]" >/root/own'
    eventually 30 holds node-3 /root/own '[]'
    settle 3
    holds node-1 /root/own '[apt]'
    holds node-2 /root/own '[dnf]'
    eventually 30 metric_is node-2 load '. >= 0'
    eventually 30 metric_is node-3 load '. >= 0'
    scmt top --json @all | jq -e '[.[].facts.architecture] | length == 3 and (unique | length) == 1'
}

@test "factory passwords go without Perl" {
    opens node-2 odroid "$(scmt password node-2)"
    run ! opens node-2 odroid odroid
    opens node-3 odroid "$(scmt password node-3)"
    run ! opens node-3 odroid odroid
    scmt doctor node-3
    scmt doctor node-2
    on node-2 sh -c 'useradd guest && echo guest:guest | chpasswd'
    run -1 scmt doctor node-2 --report /root/report.tar.gz
    [[ $output == *'guess the password of guest'* ]]
    on node-2 userdel guest
    text=$(on master tar -xzOf /root/report.tar.gz)
    [[ $text == *'Like Fedora'*'[lab]'*trusted* ]]
}

@test "firewalld lets the cluster in, and SELinux is asked for the labels that sshd needs" {
    [[ $(on node-2 firewall-cmd --permanent --zone=trusted --list-sources) == 10.46.0.0/16 ]]
    run -1 on master bash -c ': </dev/tcp/node-2/9'
    [[ $output == *'Connection refused'* ]]
    on node-2 grep -x 'chcon --recursive --type ssh_home_t /var/lib/scmt/login/.ssh' /var/log/selinux-calls
    on node-2 grep -x 'restorecon -R /etc/ssh' /var/log/selinux-calls
    on node-2 grep -x 'restorecon /etc/hosts' /var/log/selinux-calls
}

@test "each family gets its own packages, and loses only those at the uninstall" {
    on node-2 dnf --assumeyes install owners-own
    put master /etc/scmt/plugins/both/plugin.yaml <<<'packages: {apt: [tcsh], dnf: [greeter, vim, owners-own], none: []}'
    step plugins/both/device.check.d/10-packages.sh 'source "$SCMT_LIB"; require_packages $SCMT_PACKAGES'
    step plugins/both/device.init.d/10-packages.sh 'source "$SCMT_LIB"; install_packages $SCMT_PACKAGES'
    step plugins/both/device.uninstall.d/10-packages.sh 'source "$SCMT_LIB"; remove_packages $SCMT_PACKAGES'
    scmt install-plugin both
    on node-1 test -e /usr/bin/tcsh
    on node-2 rpm --query greeter greeter-libs vim-enhanced
    run -1 on node-2 rpm --query greeter-extras
    scmt uninstall-plugin both
    on node-1 test ! -e /usr/bin/tcsh
    on node-2 test ! -e /usr/bin/greeter -a ! -e /usr/bin/vim
    on node-2 rpm --query owners-own greeter-libs

    put master /etc/scmt/plugins/both/plugin.yaml <<<'packages: {apt: [], dnf: [greeter, no-such-rpm]}'
    run -2 scmt install-plugin both
    [[ $output == *'node-2'*'offers no package no-such-rpm.'* ]]
}

@test "a plugin that only calls install_packages works with dnf, and says why not with neither" {
    step plugins/plain/device.init.d/10-packages.sh 'source "$SCMT_LIB"; install_packages make'
    step plugins/plain/device.uninstall.d/10-packages.sh 'source "$SCMT_LIB"; remove_packages make'
    run -1 scmt install-plugin plain
    [[ $output == *'node-3 has neither apt nor dnf, so the plugin plain cannot install make'* ]]
    on node-1 make --version
    on node-2 rpm --query make
    node_is node-3 .phase ready
    scmt uninstall-plugin plain
}

@test "a name that could not be installed can be removed, and one process checks many" {
    for node in node-1:dpkg-query:'bash sed tar libc6' node-2:rpm:'tar owners-own greeter-libs'; do
        IFS=: read -r node program packages <<<"$node"
        run ! in_step "$node" 'install_packages no-such-package'
        in_step "$node" 'installed_by_us no-such-package; remove_packages no-such-package'
        run -1 in_step "$node" 'installed_by_us no-such-package || has_package no-such-package'
        put "$node" "/usr/local/bin/$program" 755 <<<$'#!/bin/sh\n'"echo call >>/root/calls; exec /usr/bin/$program \"\$@\""
        in_step "$node" "install_packages $packages"
        holds "$node" /root/calls call
        on "$node" rm "/usr/local/bin/$program"
    done
    in_step node-2 'hold_back greeter no-such.service; install_packages greeter; has_package greeter'
}

@test "dnf is tried again while its lock is taken, and with new lists for a new package" {
    publish_rpms later
    # The lab has no dnf5. This says what dnf5 says while another transaction runs.
    put node-2 /usr/local/bin/dnf 755 <<'END'
#!/bin/sh
echo try >>/root/tries
[ "$(wc -l </root/tries)" -gt 3 ] && exec /usr/bin/dnf "$@"
echo 'Failed to obtain rpm transaction lock. Another transaction is in progress.' >&2
exit 1
END
    run -0 in_step node-2 'install_packages newcomer'
    [[ $output == *'Fetching the package lists again'* ]]
    on node-2 rpm --query newcomer
    on node-2 rm /usr/local/bin/dnf
}

@test "upgrade uses dnf, fails without its repository, and passes over a node with neither" {
    on node-2 dnf --assumeyes install kernel-core-1
    lab unplug uplink
    run -1 scmt upgrade node-2
    lab plug uplink
    eventually 60 on node-2 dnf --refresh --setopt=lab.skip_if_unavailable=False makecache
    run -0 scmt upgrade 'node-[2-3]'
    [[ $output == *'node-2: Packages upgraded: 1. It needs a reboot.'* && $output == *'node-3: It has neither apt nor dnf'* ]]
}

@test "the shared folder's step installs Fedora's NFS client, and does without one where it cannot" {
    # The lab has no NFS, so the step runs by hand over the folder that is already mounted.
    script='export SCMT_SHARED_MODE=nfs SCMT_MASTER_IP=10.46.1.1 SCMT_NODE_NAME=$HOSTNAME SCMT_DIR=$(ls -d /var/lib/scmt/work/*/owners/core | head -n 1)
        export SCMT_LIB=$SCMT_DIR/lib/scmt.sh; bash $SCMT_DIR/'
    in_step node-2 "${script}device.init.d/70-shared-folder.sh"
    on node-2 rpm --query nfs-utils
    on node-2 grep -x 'setsebool -P use_nfs_home_dirs on' /var/log/selinux-calls
    on node-2 sh -c 'systemctl disable cluster.automount; rm /etc/systemd/system/cluster.*mount; systemctl daemon-reload'
    in_step node-3 "${script}device.init.d/70-shared-folder.sh"
    run -1 in_step node-3 "${script}device.doctor.d/30-shared-folder.sh"
    [[ $output == *'has no /cluster'* ]]
}

@test "they come back after a pulled cable, a restarted daemon and a reboot" {
    run -1 scmt install-plugin debian-only --on @all
    lab unplug board-2
    eventually 30 node_is node-2 .health down
    on master systemctl restart scmtd
    eventually 30 node_is node-2 .plugins.\"debian-only\" failed
    lab plug board-2
    settle 3
    scmt reboot 'node-[2-3]'
    settle 3
    [[ $(scmt exec -N -- uname -n | sort | xargs) == 'node-1 node-2 node-3' ]]
    on node-2 firewall-cmd --zone=trusted --query-source=10.46.0.0/16
    on node-2 test ! -e /root/debian-only
}

@test "a removed board gets its firewall and its time settings back" {
    scmt remove-device 'node-[2-3]'
    run -1 on board-2 firewall-cmd --permanent --zone=trusted --query-source=10.46.0.0/16
    holds board-2 /etc/chrony.conf 'makestep 1.0 3'
    run ! on board-2 id ada
    run ! on board-3 id ada
    on board-3 test ! -e /var/lib/scmt/stamp
}
