#!/usr/bin/env bats
# Every kind of board joins at once. The tests run in order.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers

kinds=(board like-raspberry-pi like-armbian like-dietpi like-ubuntu debian-13)

setup_file() {
    fresh_master
    scmt init --interface eth1
    local at
    for at in "${!kinds[@]}"; do
        lab flash "board-$((at + 1))" "${kinds[at]}" >"$BATS_FILE_TMPDIR/${kinds[at]}"
    done
    slow_dhcpcd "$(<"$BATS_FILE_TMPDIR/like-dietpi")"
    prepare_card "$(<"$BATS_FILE_TMPDIR/like-ubuntu")/boot/firmware"
    lab power-on board-{1..6}
}

# dhcpcd is silent for four to seven seconds when it moves. On this card it is always longer.
slow_dhcpcd() {
    install -D /dev/stdin "$1/usr/local/sbin/dhcpcd" <<'END'
#!/bin/sh
[ "$1" = --rebind ] || exec /usr/sbin/dhcpcd "$@"
ip route add blackhole 10.46.1.1
/usr/sbin/dhcpcd "$@"
sleep 9
ip route del blackhole 10.46.1.1
END
}

# The card goes into the master and out again.
prepare_card() {
    tar -C "$1" -c . | on master sh -c 'rm -rf /media/card && mkdir -p /media/card && tar -C /media/card -x'
    scmt prepare-card /media/card
    on master tar -C /media/card -c . | tar -C "$1" -x
}

name_of() {
    node_field "$(mac_of "$1")" .name
}

@test "all six become nodes, on their fixed addresses, with keys of their own" {
    scmt wait --nodes 6 --timeout 300 || { scmt nodes; false; }
    for board in board-{1..6}; do
        name=$(name_of "$board")
        [[ $(on "$board" hostname) == "$name" ]]
        [[ $(on "$board" ip -4 -o address show dev eth0) == *" $(node_field "$name" .ip)/16 "* ]]
        [[ $(on "$board" getent ahosts "$name" | awk '{ print $1 }' | sort -u) == "$(node_field "$name" .ip)" ]]
        [[ $(events_of "$name") == 'enrolled connected' ]]
    done
    [[ $(on master grep -o 'AAAA.*' /etc/ssh/ssh_known_hosts | sort -u | wc -l) == 6 ]]
}

@test "an expired password was changed to one that the admin can read, and no wizard ran" {
    on master apt-get install --yes --no-install-recommends sshpass
    for login in board-3:root board-6:ubuntu; do
        file=/var/lib/scmt/passwords/$(mac_of "${login%:*}").yaml
        [[ $(on master stat -c %a "$file") == 600 ]]
        password=$(on master grep -oP 'password: "\K[^"]+' "$file")
        on master sshpass -d 0 ssh "${login#*:}@$(name_of "${login%:*}")" true <<<"$password"
        finds_nothing on master journalctl --quiet --grep "$password"
    done
    on board-3 test ! -e /root/.not_logged_in_yet -a ! -e /root/wizard-ran
}

@test "no wizard waits for a login, and no console gives root away" {
    finds_nothing on board-3 grep -r autologin /etc/systemd/system
    said=$(on board-4 bash -ic true 2>&1)
    [[ $said != *'first run setup'* ]]
}

follows_master() {
    on "$1" chronyc -n sources | grep -F '^* 10.46.1.1'
}

@test "a board whose own time servers use NTS follows the master without them" {
    eventually 90 follows_master board-5
}

@test "a user logs in from node to node, with Dropbear too, and that key opens nothing from outside" {
    scmt user add ada
    as ada "ssh $(name_of board-1) ssh $(name_of board-4) hostname" | grep -x "$(name_of board-4)"
    run ! as ada 'ssh -o StrictHostKeyChecking=no -o BatchMode=yes 198.51.100.2 true'
    scmt user remove ada
    scmt approve --any
}

@test "an install waits for apt's lock, and reaches every kind through the cache" {
    step plugins/tool/device.init.d/10-install.sh 'source "$SCMT_LIB"; install_packages make'
    scmt install-plugin tool --no-wait
    eventually 90 on board-6 test -x /usr/bin/make
    node_is "$(name_of board-2)" .plugins.tool provisioning
    on board-2 systemctl stop hold-apt
    settle 6
    [[ $(scmt plugins tool --json | jq '.[0].ready') == 6 ]]
    on board-2 grep -x 'URIs: http://10.46.1.1:9999/http_mirror.lab/debian' /etc/apt/sources.list.d/debian.sources
    on board-2 grep '^Signed-By: ' /etc/apt/sources.list.d/debian.sources
    on board-4 grep -x 'deb \[trusted=yes\] http://10.46.1.1:9999/https_vendor.lab_8443/apt stable main' /etc/apt/sources.list.d/vendor.list
    on master grep -x 'https_vendor.lab_8443 https://vendor.lab:8443' /etc/approx/scmt.conf
    [[ $(lab mirror-log | grep -c 'GET [^ ]*/make_') == 2 ]]
}

@test "names and hosts outlast a power cut, under cloud-init too" {
    lab power-off board-{1..6}
    lab power-on board-{1..6}
    eventually 60 on board-5 test -e /run/cloud-init/result.json
    eventually 60 scmt doctor
    settle 6
    for board in board-{1..6}; do
        [[ $(on "$board" hostname) == "$(name_of "$board")" ]]
        on "$board" grep -x '10.46.1.1 master' /etc/hosts
        said=$(events_of "$(name_of "$board")")
        [[ $said != *reflashed* ]]
    done
}

@test "Ganglia is refused for Debian 13, with the packages named, and nothing changes" {
    run -2 scmt install-plugin ganglia
    [[ $output == *"$(name_of board-6): "*trixie*ganglia-monitor* ]]
    on master test ! -e /usr/sbin/gmetad
}

@test "Slurm is refused for a release that does not fit, with the ways out, and doctor names one that joins later" {
    run -2 scmt install-plugin slurm
    [[ $output == *"$(name_of board-6): "*"Its Slurm 24.11 cannot work with the master's 22.05."* ]]
    [[ $output == *'Flash it with Debian 11 or Ubuntu 22.04 or Debian 12, give the master Debian 13, or leave it out'* ]]
    on master test ! -e /usr/sbin/slurmctld
    lab power-off board-6
    eventually 30 node_is "$(name_of board-6)" .health down
    scmt install-plugin slurm --on "$(name_of board-6)" --set accounting=off
    lab power-on board-6
    eventually 120 node_is "$(name_of board-6)" .plugins.slurm failed
    run -1 scmt doctor "$(name_of board-6)"
    [[ $output == *'Its Slurm 24.11 cannot work'*'Fix: Flash it with'* ]]
    scmt uninstall-plugin slurm
}

@test "a board that takes no passwords says so, and a prepared Armbian card joins without one" {
    scmt remove-device "$(name_of board-5),$(name_of board-6),$(name_of board-4)"
    lab power-off board-{4,5,6}
    lab flash board-7 like-ubuntu
    card=$(lab flash board-8 like-armbian)
    install -D /dev/null "$card/etc/armbian-release"
    prepare_card "$card"
    lab power-on board-7 board-8
    eventually 90 node_is "$(mac_of board-8)" .phase ready
    [[ $(on board-8 passwd --status root) == 'root L '* ]]
    eventually 60 node_is "$(mac_of board-7)" .phase failed
    [[ $(node_field "$(mac_of board-7)" .error) == *'takes no passwords'*user-data* ]]
}

@test "a prepared card of Raspberry Pi OS 13 boots past its wizard, and joins" {
    prepare_card "$(lab flash board-10 like-raspberry-pi-13)/boot/firmware"
    lab power-on board-10
    eventually 90 node_is "$(mac_of board-10)" .phase ready
}

@test "an upgrade passes a package that ends with a message box, as the XU4's bootini does" {
    install_on board-1 dialog
    on board-1 sh -ec 'for version in 1 2; do
            mkdir -p /srv/$version/DEBIAN
            printf "Package: bootini\nVersion: $version\nArchitecture: all\nMaintainer: -\nDescription: -\n" >/srv/$version/DEBIAN/control
        done
        printf "#!/bin/sh\ndialog --msgbox New 8 40\n" | install /dev/stdin /srv/2/DEBIAN/postinst
        cd /srv && dpkg-deb --build 1 && dpkg-deb --build 2 && dpkg --install 1.deb
        printf "Filename: 2.deb\nSize: %s\nSHA256: %.64s\n" "$(stat -c %s 2.deb)" "$(sha256sum 2.deb)" | cat 2/DEBIAN/control - >Packages
        echo "deb [trusted=yes] file:/srv ./" >/etc/apt/sources.list.d/vendor.list'
    scmt upgrade "$(name_of board-1)"
    [[ $(on board-1 dpkg-query --show --showformat '${Version} ${db:Status-Status}' bootini) == '2 installed' ]]
}

@test "a system that is not supported is named, and left untouched" {
    lab unplug board-9
    lab power-on board-9
    on board-9 rm /usr/bin/apt-get /usr/bin/tar
    lab plug board-9
    eventually 60 node_is "$(mac_of board-9)" .phase failed
    [[ $(node_field "$(mac_of board-9)" .error) == *'lacks tar'*'not supported'* ]]
    node_is "$(mac_of board-9)" .id null
    on board-9 test ! -e /var/lib/scmt
}
