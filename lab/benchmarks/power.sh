#!/bin/bash
# From power to ready, beside a bare boot and the same scripts by pdsh.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

mapfile -t boards < <(seq --format board-%g "$LAB_BOARDS")

power_to_ready() {
    lab power-on "${boards[@]}" && master scmt wait --nodes "$LAB_BOARDS" --timeout 900
}

# Leaves on each board the variables that the steps got, and beside them the script that enrols.
equip_pdsh() {
    master install -D /dev/stdin /etc/scmt/event.d/device.init.d/note-variables.sh <<<'export -p >/root/variables # With SCMT_CONSOLE_PASSWORD.'
    quietly master scmt retry @all
    quietly master scmt copy /usr/share/scmt/bootstrap/enrol.sh /root/
    master systemctl stop scmtd
}

# One board first, so that neither run finds the image outside the cache.
lab up 1
lab up
bare=$(seconds_of lab power-on "${boards[@]}")

fresh_master
scmt=$(seconds_of power_to_ready)
read_addresses

equip_pdsh
# shellcheck disable=SC2016
pdsh=$(seconds_of on_nodes 'source /root/variables
    bash /root/enrol.sh prepare "$(cat ~scmt/.ssh/authorized_keys)"
    bash /root/enrol.sh commit "$(cat /var/lib/scmt/stamp)"
    for step in "$SCMT_DIR"/device.{init,members}.d/[0-9]*.sh; do bash "$step"; done')

heading "power: $LAB_BOARDS stock boards, until all are ready"
figure scmt "$scmt" s
figure 'a bare boot' "$bare" s
figure 'the same scripts by pdsh' "$pdsh" s
figure 'scmt / (boot + pdsh)' "$(calculate "$scmt / ($bare + $pdsh)")" times
target 'at most 1.25 times' "$scmt <= 1.25 * ($bare + $pdsh)"
