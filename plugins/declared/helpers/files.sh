# shellcheck shell=bash
# The list's tab-separated fields are: id, path, content's name, "content" or "template", mode, owner, unit to restart.
# $SCMT_STATE_DIR/NAME/ID/ holds a file's record for the drift check, and the file that was there before.
# A template may use SCMT_NODE_ID, SCMT_NODE_NAME, SCMT_NODE_IP, SCMT_NODE_MAC, SCMT_NODE_CORES, SCMT_NODE_MEMORY,
# SCMT_CLUSTER_NAME, SCMT_MASTER_IP, SCMT_NETWORK, SCMT_NETWORK_ADDRESS and SCMT_NETMASK.

# A restart that is due is noted here first, so that it survives an interrupted run.
restarts=$SCMT_STATE_DIR/restarts

# apply_files LIST NAME: NAME is "files", or "repositories" for those that the packages need.
apply_files() {
    local files=$SCMT_STATE_DIR/$2 id path content kind mode owner unit folder
    local -A listed=() units=()
    [[ -d $files ]] || mkdir -m 700 "$files"
    while IFS=$'\t' read -r id path content kind mode owner unit; do
        listed[$id]=1
        [[ ! $unit ]] || units[$unit]=1
        apply_file "$files/$id" "$path" "${1%/*}/contents/$content" "$kind" "$mode" "$owner" "$unit"
    done <"$1"
    [[ ! -e $files/draft ]] || rm -f "$files"/draft*
    for folder in "$files"/*/; do
        folder=${folder%/}
        [[ ! -d $folder || ${listed[${folder##*/}]-} ]] || release_file "$folder"
    done
    if [[ -e $restarts.reload ]]; then
        systemctl daemon-reload
        rm "$restarts.reload"
    fi
    [[ -e $restarts ]] || return 0
    while read -r unit; do
        if [[ ${units[$unit]-} ]]; then
            restart_service "$unit"
        else
            systemctl try-restart "$unit" 2>/dev/null || true
        fi
    done < <(sort -u "$restarts")
    rm "$restarts"
}

# apply_file FOLDER PATH CONTENT KIND MODE OWNER UNIT
apply_file() {
    local folder=$1 path=$2 owner=$6 unit=$7 draft=$files/draft sum rights
    [[ ! -d $path ]] || fail "$path is a folder on $HOSTNAME. Give the file's own name too."
    if [[ $4 == template ]]; then
        SCMT_DIR=${3%/*} render "${3##*/}" >"$draft.text"
        set -- "$1" "$2" "$draft.text" "${@:4}"
    fi
    # The draft gets its owner and mode in this private folder, where no user can swap it for a link.
    install -m "$5" -o "${owner%%:*}" -g "$(group_of "$owner")" "$3" "$draft" ||
        fail "$path cannot belong to $owner, as $HOSTNAME has no such user or group."
    read -r sum _ < <(sha256sum "$draft")
    rights=$(stat -c '%a %u:%g' "$draft")

    if [[ ! -d $folder ]]; then
        rm -rf "$folder.new"
        mkdir "$folder.new"
        [[ ! -e $path && ! -L $path ]] || cp -a "$path" "$folder.new/original"
        printf '%s\t%s\t%s\t%s\n' "$sum" "$rights" "$path" "$unit" >"$folder.new/record"
        mv "$folder.new" "$folder"
    fi
    if [[ ! -f $path ]] || ! cmp -s "$draft" "$path"; then
        note_change "$path" "$unit"
        move_in "$draft" "$path"
    elif [[ $(stat -c '%a %u:%g' "$path") != "$rights" ]]; then
        move_in "$draft" "$path"
    fi
    printf '%s\t%s\t%s\t%s\n' "$sum" "$rights" "$path" "$unit" >"$folder/record"
}

# group_of USER[:GROUP]
group_of() {
    case $1 in
        *:*) echo "${1#*:}" ;;
        root) echo 0 ;;
        *) id -g -- "$1" 2>/dev/null || echo "$1" ;;
    esac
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

# release_file FOLDER: puts back what was there before. A file that someone has edited since is theirs, and stays.
release_file() {
    local sum path unit
    if [[ $1 != *.new ]] && IFS=$'\t' read -r sum _ path unit <"$1/record"; then
        if [[ ! -e $path && ! -L $path ]] || [[ -f $path && ! -L $path && $(sha256sum <"$path") == "$sum "* ]]; then
            note_change "$path" "$unit"
            if [[ -e $1/original || -L $1/original ]]; then
                move_in "$1/original" "$path"
            else
                rm -f "$path"
            fi
        else
            echo "$path was changed by hand, and stays."
        fi
    fi
    rm -r "$1"
}
