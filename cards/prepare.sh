#!/bin/bash
# prepare.sh DIRECTORY KEY-FILE: has a fresh card run first-boot.sh, in the way that its system knows.
set -euo pipefail
card=$1

refuse() {
    echo "$*" >&2
    exit 2
}

key=$(grep -oE -m 1 'ssh-ed25519 [A-Za-z0-9+/=]+' "$2") || refuse "$2 is not what 'scmt key' prints."
[[ -w $card ]] || refuse "No permission to write in $card. Run this with sudo, and check the card's lock."
script=$(<"${0%/*}/first-boot.sh")
script=${script/MASTER-KEY/"$key"}

# vendor-data runs beside whatever the owner has put in user-data.
prepare_cloud_init() {
    [[ ! -s $card/vendor-data ]] || grep -q 'scmt prepare-card' "$card/vendor-data" ||
        refuse "$card has a vendor-data of its own. Put the output of 'scmt key' in its user-data instead."
    printf '%s\n' "$script" 'systemctl --no-block enable --now ssh.service' >"$card/vendor-data"
    # userconf.txt would rename a user that the owner has asked for, who ends the wizard anyway.
    if grep -qs '^Raspberry Pi reference' "$card/issue.txt" && ! grep -qE '^users?:' "$card/user-data"; then
        end_raspberry_pi_wizard
    fi
}

# The kernel runs the script once, and reboots. The script takes itself off the command line.
prepare_raspberry_pi() {
    local line
    # This partition is /boot in some releases, and /boot/firmware in others.
    local run='"/usr/bin/find /boot -maxdepth 2 -name scmt-first-boot.sh -exec /bin/sh {} +"'
    line=$(tr -d '\r\n' <"$card/cmdline.txt")
    [[ $line != *systemd.run=* || $line == *scmt-first-boot* ]] ||
        refuse "This card has Raspberry Pi Imager's settings. Flash it without them, or give Imager the output of 'scmt key'."
    # shellcheck disable=SC2016
    printf '%s\n' "$script" 'sed -i "s/ systemd.run=.*//" "${0%/*}/cmdline.txt"' 'rm "$0"' >"$card/scmt-first-boot.sh"
    echo "${line%% systemd.run=*} systemd.run=$run systemd.run_success_action=reboot systemd.unit=kernel-command-line.target" >"$card/cmdline.txt"
    end_raspberry_pi_wizard
}

# Without a first user, the boot stops at the console and waits for one. This one has no password that works.
end_raspberry_pi_wizard() {
    touch "$card/ssh"
    [[ -e $card/userconf || -e $card/userconf.txt ]] || echo 'pi:*' >"$card/userconf.txt"
}

prepare_root_partition() {
    local units=$card/etc/systemd/system
    install -D -m 755 /dev/stdin "$card/usr/local/sbin/scmt-first-boot" <<<"$script"
    install -D -m 644 "${0%/*}/scmt-first-boot.service" "$units/scmt-first-boot.service"
    mkdir -p "$units/multi-user.target.wants"
    ln -sf ../scmt-first-boot.service "$units/multi-user.target.wants/"
}

if [[ -e $card/user-data && -e $card/meta-data ]]; then
    prepare_cloud_init
elif [[ -e $card/etc/armbian-release ]]; then
    prepare_root_partition
elif [[ -e $card/armbianEnv.txt ]]; then
    refuse "This is Armbian's /boot, which runs nothing of ours. Name the card's root partition instead."
elif [[ -e $card/cmdline.txt && -e $card/config.txt ]]; then
    prepare_raspberry_pi
else
    refuse "$card is not the boot partition of Raspberry Pi OS or Ubuntu, nor Armbian's root. Nothing was changed."
fi
sync --file-system "$card"
echo "The card is ready. Eject it, put it in a board, and plug the board into the cluster's switch."
