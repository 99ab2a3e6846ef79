#!/bin/bash
# locate.sh SECONDS: blinks the board's LEDs, and then restores their triggers.
set -uo pipefail
declare -A triggers brightnesses delays

# A second run would save the blinking as the state to restore.
exec 9>/run/scmt-locate.lock
flock 9

leds=()
for led in /sys/class/leds/*; do
    # A keyboard's are not on the board.
    [[ -w $led/brightness && ${led##*/} != input* ]] || continue
    leds+=("$led")
    brightnesses[$led]=$(<"$led/brightness")
    [[ $(<"$led/trigger") =~ \[([^]]+)\] ]] && triggers[$led]=${BASH_REMATCH[1]}
    [[ -e $led/delay_on ]] && delays[$led]="$(<"$led/delay_on") $(<"$led/delay_off")"
done
if ((${#leds[@]} == 0)); then
    echo "It has no LED that Linux controls. Pull cables instead, and watch: scmt events -f" >&2
    exit 1
fi

restore() {
    for led in "${leds[@]}"; do
        # In this order, as a brightness of 0 also clears the trigger.
        echo "${brightnesses[$led]}" >"$led/brightness"
        echo "${triggers[$led]-none}" >"$led/trigger"
        if [[ ${delays[$led]-} ]]; then
            echo "${delays[$led]% *}" >"$led/delay_on"
            echo "${delays[$led]#* }" >"$led/delay_off"
        fi
    done
}
trap restore EXIT
trap 'exit 0' TERM HUP

for led in "${leds[@]}"; do
    echo none >"$led/trigger"
done
# By hand, since not every kernel has the timer trigger.
for ((beat = 0; beat < $1 * 5; beat++)); do
    for led in "${leds[@]}"; do
        if ((beat % 2)); then echo 0; else cat "$led/max_brightness"; fi >"$led/brightness"
    done
    sleep 0.2
done
