#!/bin/bash
# A new board that boots from the network, beside the same board with the same system on a card. Emulated arm64.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

machines=$SCMT_LAB_DIR/arm/running

vm() {
    "$LAB_SOURCE/arm/vm" "$@"
}

scmt() {
    vm enter master scmt "$@"
}

power_to_ready() {
    vm power-on board && scmt wait --nodes 1 --timeout 1800
}

lab down
trap 'vm down' EXIT
LAB_ARCHITECTURE=arm64 vm up master
quietly vm enter master sh -c 'growpart /dev/vda 1 && resize2fs /dev/vda1'
vm install
quietly scmt init --interface eth0
cp --sparse=always "$machines/board/disk" "$machines/files/vendor.img"
quietly scmt image add vendor /srv/files/vendor.img
quietly scmt image default vendor

network=$(LAB_FIRMWARE=u-boot seconds_of power_to_ready)
own=$(vm enter master sh -c 'du --summarize --block-size=1 /var/lib/scmt/netboot/roots/*/own' | cut -f 1)
image=$(scmt image list --json | jq '.[0].bytes')
vm power-off board
quietly scmt remove-device node-1 --now
quietly scmt approve "$(host_mac board-1)"
card=$(seconds_of power_to_ready)

heading 'netboot: one new board, from power-on until it is ready'
figure 'from the network' "$network" s
figure 'from its card' "$card" s
figure 'network / card' "$(calculate "$network / $card")" times
target 'at most 1.5 times' "$network <= 1.5 * $card"
figure 'its root / the image' "$(calculate "100 * $own / $image")" %
target 'under 10 %' "10 * $own < $image"
