# shellcheck shell=bash
# The list's tab-separated fields are a unit, and "running" or "stopped".
# $SCMT_STATE_DIR/services/UNIT holds that word, and then how the unit was before.

services=$SCMT_STATE_DIR/services

# apply_services LIST
apply_services() {
    local unit wanted record enabled active was_enabled was_active
    local enable=() disable=() start=() stop=()
    local -A listed=()
    [[ -s $1 || -d $services ]] || return 0
    [[ -d $services ]] || mkdir "$services"
    while IFS=$'\t' read -r unit wanted; do
        listed[$unit]=1
        look_at "$unit"
        [[ $enabled != not-found || $wanted == stopped ]] ||
            fail "$HOSTNAME has no unit $unit. Declare its package, or its unit file."
        was_enabled=$enabled was_active=$active
        [[ ! -s $services/$unit ]] || read -r _ was_enabled was_active <"$services/$unit"
        echo "$wanted $was_enabled $was_active" >"$services/$unit"
        if [[ $wanted == running ]]; then
            plan_unit "$unit" enabled active
        else
            plan_unit "$unit" disabled inactive
        fi
    done <"$1"
    for record in "$services"/*; do
        unit=${record##*/}
        [[ -e $record && ! ${listed[$unit]-} ]] || continue
        # No edit of the cluster file could clear a failure here.
        (release_unit "$unit") || echo "$unit could not be put back as it was."
        rm "$record"
    done
    change_units
}

# release_unit UNIT
release_unit() {
    local enable=() disable=() start=() stop=()
    look_at "$1"
    if [[ $enabled != not-found && $enabled != masked ]] && read -r _ was_enabled was_active <"$services/$1"; then
        plan_unit "$1" "$was_enabled" "$was_active"
    else
        # Its unit file or its package has just been removed.
        plan_unit "$1" "$enabled" inactive
        find /etc/systemd/system -xtype l \( -name "$1" -o -name "$1.service" \) -delete
    fi
    change_units
}

# look_at UNIT: sets "enabled" and "active".
look_at() {
    local key value properties load=''
    properties=$(systemctl show --property LoadState,ActiveState,UnitFileState "$1")
    enabled=static
    while IFS='=' read -r key value; do
        case $key in
            LoadState) load=$value ;;
            ActiveState) active=$value ;;
            UnitFileState) enabled=${value:-static} ;;
        esac
    done <<<"$properties"
    [[ $load != not-found ]] || enabled=not-found
}

# plan_unit UNIT ENABLED ACTIVE: follows look_at, and notes what differs.
plan_unit() {
    case $enabled-$2 in
        disabled-enabled) enable+=("$1") ;;
        enabled-disabled) disable+=("$1") ;;
    esac
    if [[ $3 == active ]]; then
        [[ $active == active ]] || start+=("$1")
    elif [[ $active != inactive && $active != failed ]]; then
        stop+=("$1")
    fi
}

# All units at once, because each enable and disable makes systemd read all its files again.
change_units() {
    ((${#disable[@]} == 0)) || systemctl --quiet disable "${disable[@]}"
    ((${#stop[@]} == 0)) || systemctl stop "${stop[@]}"
    ((${#enable[@]} == 0)) || systemctl --quiet enable "${enable[@]}"
    ((${#start[@]} == 0)) || restart_service "${start[@]}"
}
