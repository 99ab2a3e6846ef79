#!/bin/bash
# Makes a Raspberry Pi try the network first. Its last line is what the admin reads.
source "$SCMT_LIB"

if ! has_command rpi-eeprom-config || ! config=$(rpi-eeprom-config) || [[ $config != *=* ]]; then
    echo "It has a root now, and no EEPROM that SCMT can set. Take out its card, or set its firmware to boot from the network."
    exit 0
fi

# From the right: the network, the card, and again. A later section may have an order of its own, so ours comes last.
draft=$(mktemp)
trap 'rm "$draft"' EXIT
printf '%s\n' "$(grep -v '^BOOT_ORDER=' <<<"$config")" '[all]' BOOT_ORDER=0xf12 >"$draft"
[[ $(grep '^BOOT_ORDER=' <<<"$config") == BOOT_ORDER=0xf12 ]] || rpi-eeprom-config --apply "$draft"
echo "It boots from the network after its next reboot, and from its card if that fails."
