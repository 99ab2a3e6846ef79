# shellcheck shell=bash
# The list's tab-separated fields are a unit, and "running" or "stopped".
# $SCMT_STATE_DIR/services/UNIT holds that word, and then how the unit was before.

services=$SCMT_STATE_DIR/services

# apply_services LIST
apply_services() {
    local unit wanted record enabled active was_enabled was_active
    local -A listed=()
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
            set_unit "$unit" enabled active
        else
            set_unit "$unit" disabled inactive
        fi
    done <"$1"
    for record in "$services"/*; do
        unit=${record##*/}
        [[ -e $record && ! ${listed[$unit]-} ]] || continue
        look_at "$unit"
        if [[ $enabled != not-found && $enabled != masked ]] && read -r _ was_enabled was_active <"$record"; then
            # No edit of the cluster file could clear a failure here.
            (set_unit "$unit" "$was_enabled" "$was_active") || echo "$unit could not be put back as it was."
        elif [[ $active == active ]]; then
            # Its unit file or its package has just been removed.
            systemctl stop "$unit"
            find /etc/systemd/system -xtype l \( -name "$unit" -o -name "$unit.service" \) -delete
        fi
        rm "$record"
    done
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

# set_unit UNIT ENABLED ACTIVE: follows look_at, and changes only what differs.
set_unit() {
    case $enabled-$2 in
        disabled-enabled) systemctl --quiet enable "$1" ;;
        enabled-disabled) systemctl --quiet disable "$1" ;;
    esac
    if [[ $3 == active ]]; then
        [[ $active == active ]] || restart_service "$1"
    elif [[ $active != inactive && $active != failed ]]; then
        systemctl stop "$1"
    fi
}
