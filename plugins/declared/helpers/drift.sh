#!/bin/bash
# drift.sh LIBRARY STATE-DIR: compares the node with the records of the steps, and changes nothing.
# Prints a line for each difference: the step that mends it, a tab, and what is wrong.
# Every apply runs this, so it starts one process for each question and not for each thing.
# shellcheck source=SCRIPTDIR/../../../event.d/lib/scmt.sh
source "$1"
cd "$2"
shopt -s nullglob

check_packages() {
    local names name
    [[ -s declared-packages ]] || return 0
    mapfile -t names <declared-packages
    while read -r name; do
        printf '10-packages.sh\tpackage %s is missing\n' "$name"
    done < <(missing_packages "${names[@]}")
}

# check_files NAME STEP
check_files() {
    local record sum rights path line
    local -A sums=() all_rights=()
    for record in "$1"/*.record; do
        IFS=$'\t' read -r sum rights path _ <"$record" || continue
        if [[ -f $path ]]; then
            sums[$path]=$sum all_rights[$path]=$rights
        else
            printf '%s\tfile %s is missing\n' "$2" "$path"
        fi
    done
    ((${#sums[@]})) || return 0
    while IFS= read -r line; do
        path=${line:66}
        [[ ${line::64} == "${sums[$path]}" ]] || printf '%s\tfile %s has other content\n' "$2" "$path"
    done <<<"$(sha256sum "${!sums[@]}")"
    while IFS=$'\t' read -r rights path; do
        [[ $rights == "${all_rights[$path]}" ]] || printf '%s\tfile %s has another mode or owner\n' "$2" "$path"
    done <<<"$(stat --printf '%a %u:%g\t%n\n' "${!sums[@]}")"
}

check_services() {
    local records=(services/*) record properties own wanted
    ((${#records[@]})) || return 0
    properties=$(systemctl show --property ActiveState,UnitFileState,Type,RemainAfterExit "${records[@]#*/}")
    for record in "${records[@]}"; do
        # An empty line separates two units.
        own=" ${properties%%$'\n\n'*} "
        properties=${properties:${#own}}
        read -r wanted _ <"$record" || continue
        service_problems "$wanted" "${own//$'\n'/ }" "30-services.sh"$'\t'"service ${record#*/}"
    done
}

# service_problems WANTED PROPERTIES PREFIX
service_problems() {
    if [[ $1 == stopped ]]; then
        [[ $2 == *' ActiveState=inactive '* || $2 == *' ActiveState=failed '* ]] || echo "$3 is running"
        [[ $2 != *' UnitFileState=enabled '* ]] || echo "$3 starts at boot"
        return
    fi
    # Such a unit does its work and ends.
    if [[ $2 != *' Type=oneshot '* || $2 != *' RemainAfterExit=no '* || $2 == *' ActiveState=failed '* ]]; then
        [[ $2 == *' ActiveState=active '* ]] || echo "$3 is not running"
    fi
    [[ $2 != *' UnitFileState=disabled '* ]] || echo "$3 does not start at boot"
}

check_files repositories 10-packages.sh
check_packages
check_files files 20-files.sh
check_services
