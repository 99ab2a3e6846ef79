# shellcheck shell=bash
# The list's tab-separated fields are: id, path, content's name, "content" or "template", mode, owner, unit to restart.
# $SCMT_STATE_DIR/NAME/ holds ID.record for the drift check, and ID.original, the file that was there before.
# A template may use SCMT_NODE_ID, SCMT_NODE_NAME, SCMT_NODE_IP, SCMT_NODE_MAC, SCMT_NODE_CORES, SCMT_NODE_MEMORY,
# SCMT_CLUSTER_NAME, SCMT_MASTER_IP, SCMT_NETWORK, SCMT_NETWORK_ADDRESS and SCMT_NETMASK.

# apply_files LIST NAME: NAME is "files", or "repositories" for those that the packages need.
apply_files() {
    # A restart that is due is noted in a file first, so that it survives an interrupted run.
    local files=$SCMT_STATE_DIR/$2 restarts=$SCMT_STATE_DIR/$2/restarts id path unit record
    local -A sums=() rights=() units=()
    [[ -s $1 || -d $files ]] || return 0
    [[ -d $files ]] || mkdir -m 700 "$files"
    [[ ! -s $1 ]] || make_drafts "$1"
    while IFS=$'\t' read -r id path _ _ _ _ unit; do
        [[ ! $unit ]] || units[$unit]=1
        apply_file "$id" "$path" "$unit"
    done <"$1"
    rm -f "$files"/*.draft
    for record in "$files"/*.record; do
        record=${record%.record}
        [[ ! -e $record.record || ${sums[${record##*/}]-} ]] || release_file "$record"
    done
    restart_changed
}

# make_drafts LIST: writes each file as ID.draft, and fills in "sums" and "rights".
# A draft gets its owner and mode in this private folder, where no user can swap it for a link.
make_drafts() {
    local id path content kind mode owner group drafts=() value name
    while IFS=$'\t' read -r id path content kind mode owner _; do
        [[ ! -d $path ]] || fail "$path is a folder on $HOSTNAME. Give the file's own name too."
        content=${1%/*}/contents/$content
        if [[ $kind == template ]]; then
            SCMT_DIR=${content%/*} render "${content##*/}" >"$files/text.draft"
            content=$files/text.draft
        fi
        case $owner in
            *:*) group=${owner#*:} ;;
            root) group=0 ;;
            *) group=$(id -g -- "$owner" 2>/dev/null || echo "$owner") ;;
        esac
        install -m "$mode" -o "${owner%%:*}" -g "$group" "$content" "$files/$id.draft" ||
            fail "$path cannot belong to $owner, as $HOSTNAME has no such user or group."
        drafts+=("$id.draft")
    done <"$1"
    value=$(cd "$files" && exec sha256sum "${drafts[@]}")
    while read -r value name; do sums[${name%.draft}]=$value; done <<<"$value"
    value=$(cd "$files" && exec stat -c '%n %a %u:%g' "${drafts[@]}")
    while read -r name value; do rights[${name%.draft}]=$value; done <<<"$value"
}

# apply_file ID PATH UNIT
apply_file() {
    local own=$files/$1 path=$2 record=${sums[$1]}$'\t'${rights[$1]}$'\t'$2$'\t'$3
    if [[ ! -e $own.record ]]; then
        [[ ! -e $path && ! -L $path ]] || cp -a --remove-destination "$path" "$own.original"
        echo "$record" >"$own.record"
    fi
    if [[ ! -f $path ]] || ! cmp -s "$own.draft" "$path"; then
        note_change "$path" "$3"
        move_in "$own.draft" "$path"
    elif [[ $(stat -c '%a %u:%g' "$path") != "${rights[$1]}" ]]; then
        move_in "$own.draft" "$path"
    fi
    echo "$record" >"$own.record"
}

# A unit that the list no longer names may be gone, so its restart cannot fail the step.
restart_changed() {
    local unit
    local -A restarted=()
    if [[ -e $restarts.reload ]]; then
        systemctl daemon-reload
        rm "$restarts.reload"
    fi
    [[ -s $restarts ]] || return 0
    while read -r unit; do
        if [[ ${restarted[$unit]-} ]]; then
            continue
        elif [[ ${units[$unit]-} ]]; then
            restart_service "$unit"
        else
            systemctl try-restart "$unit" 2>/dev/null || true
        fi
        restarted[$unit]=1
    done <"$restarts"
    : >"$restarts"
}

# note_change PATH UNIT
note_change() {
    [[ $1 != */systemd/system/* ]] || : >"$restarts.reload"
    [[ $files != */repositories ]] || forget_package_lists
    [[ ! $2 ]] || echo "$2" >>"$restarts"
}

# move_in SOURCE PATH: replaces PATH atomically, and follows no link there.
move_in() {
    local next=${2%/*}/.${2##*/}.scmt-new
    [[ -d ${2%/*}/ ]] || mkdir -p "${2%/*}"
    cp --no-dereference --no-target-directory --preserve=mode,ownership --remove-destination "$1" "$next"
    mv -fT "$next" "$2"
    ! has_command restorecon || restorecon "$2" 2>/dev/null || true
}

# release_file FOLDER/ID: puts back what was there before. A file that someone has edited since is theirs, and stays.
release_file() {
    local sum path unit
    if IFS=$'\t' read -r sum _ path unit <"$1.record"; then
        if [[ ! -e $path && ! -L $path ]] || [[ -f $path && ! -L $path && $(sha256sum <"$path") == "$sum "* ]]; then
            note_change "$path" "$unit"
            if [[ -e $1.original || -L $1.original ]]; then
                move_in "$1.original" "$path"
            else
                rm -f "$path"
            fi
        else
            echo "$path was changed by hand, and stays."
        fi
    fi
    rm -f "$1.original" "$1.record"
}
