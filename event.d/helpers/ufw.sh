# shellcheck shell=bash

# Removes SCMT's rule, whichever interface it names.
close_ufw() {
    local rule
    has_command ufw || return 0
    while read -r -a rule; do
        ufw delete "${rule[@]}"
    done < <(ufw show added | sed -n "s/^ufw \(.*\) comment 'SCMT'\$/\1/p")
}
