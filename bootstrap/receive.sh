#!/bin/bash
# receive.sh write DEST <TAR: puts the archive's contents where cp -r would. Everything is unpacked
# beside its place first and then renamed, so that nobody ever reads half a file.
# receive.sh resolve DEST: prints where that is, or fails on a host that has no shared folder.
set -euo pipefail
shopt -s nullglob dotglob

fail() {
    echo "$*" >&2
    exit 1
}

# follow PATH: sets real to where it leads, by no links but root's and this account's own.
follow() {
    local rest=$1/ part link hops=0
    real=
    while [[ $rest ]]; do
        part=${rest%%/*} rest=${rest#*/}
        if [[ $part == .. ]]; then
            real=${real%/*}
        elif [[ $part && -L $real/$part ]]; then
            [[ $(stat -c %u "$real/$part") =~ ^(0|$UID)$ ]] || fail "$real/$part is another user's link, so nothing is written through it."
            ((++hops <= 40)) || fail "$1 is a link loop."
            IFS= read -r -d '' link < <(readlink --zero "$real/$part")
            rest=$link/$rest
            [[ $link != /* ]] || real=
        elif [[ $part && $part != . ]]; then
            real+=/$part
        fi
    done
}

check_link() {
    [[ -L $1 ]] || return 0
    follow "$1"
    [[ -e ${real:-/} ]] || fail "$1 is a broken link. Remove it first."
}

# check ENTRY TARGET: refuses what cp would, and what a rename would destroy, before anything is replaced.
check() {
    local entry
    [[ -e $2 || -L $2 ]] || return 0
    [[ -L $1 ]] || check_link "$2"
    if [[ -d $1 && ! -L $1 ]]; then
        [[ -d $2 ]] || fail "$2 is in the way of a folder."
        for entry in "$1"/*; do
            check "$entry" "$2/${entry##*/}"
        done
    else
        [[ -f $2 || (-L $1 && -L $2) ]] || fail "$2 is a folder, a device or a pipe, so no file replaces it."
    fi
}

# replace FILE TARGET: a link stays, and the file that it points to is replaced.
replace() {
    local draft
    if [[ ! -L $2 || -L $1 ]]; then
        mv --force --no-target-directory "$1" "$2"
        return
    fi
    check_link "$2"
    # It may be on another file system.
    draft=$(mktemp "${real%/*}/.scmt-copy.XXXXXX")
    { mv --force "$1" "$draft" && sync "$draft" && mv --force --no-target-directory "$draft" "$real"; } || { rm -f "$draft" && exit 1; }
    sync --file-system "$real"
}

# merge FROM INTO: folders that exist stay, with their mode and whatever else they hold.
merge() {
    local entry target new=()
    for entry in "$1"/*; do
        target=$2/${entry##*/}
        if [[ -d $entry && ! -L $entry && -d $target ]]; then
            check_link "$target"
            merge_folder "$entry" "$target"
        elif [[ -L $target ]]; then
            replace "$entry" "$target"
        else
            new+=("$entry")
        fi
    done
    ((${#new[@]} == 0)) || printf '%s\0' "${new[@]}" | xargs -0 mv --force --target-directory "$2" --
}

merge_folder() {
    local mode device
    read -r mode device < <(stat -Lc '%a %d' "$2")
    chmod u+w "$1"
    if [[ -w $2 ]]; then
        merge "$1" "$2"
    else
        chmod u+w "$2"
        merge "$1" "$2"
        chmod "$mode" "$2"
    fi
    [[ $device == "$stage_device" ]] || sync --file-system "$2"
}

[[ $2 != \~[!/]* ]] || fail "Only ~/ is understood. Write that home's absolute path."
destination=${2/#\~/$HOME}
[[ $destination == /* ]] || destination=$PWD/$destination
follow "$destination"
if [[ $1 == resolve ]]; then
    # A node that lacks the mount shares nothing. The master has the folder itself.
    mountpoint --quiet /cluster || [[ -d /usr/share/scmt ]]
    echo "$real"
    exit
fi
folder=$destination
if [[ $destination == */ ]]; then
    mkdir -p "$folder"
elif [[ ! -d $destination ]]; then
    folder=${destination%/*}/
    [[ -d $folder ]] || fail "There is no folder $folder. End the destination with / to have it made."
fi

stage=$(mktemp -d "$folder/.scmt-copy.XXXXXX" 2>&1) || fail "Cannot write in $folder:${stage##*:}."
trap 'chmod -R u+w "$stage"; rm -rf "$stage"' EXIT
trap 'exit 143' TERM HUP
tar --extract --blocking-factor 256 --read-full-records --same-permissions --no-same-owner --warning=no-timestamp --directory "$stage"
# tar accepts an archive that is cut off between two files.
rmdir "$stage/.scmt-whole" 2>/dev/null || fail 'The copy was interrupted, so nothing is replaced.'
# Or a power cut could leave a new name with no content.
sync --file-system "$stage"
if [[ -d $destination ]]; then
    stage_device=$(stat -c %d "$stage")
    for entry in "$stage"/*; do
        check "$entry" "${destination%/}/${entry##*/}"
    done
    merge "$stage" "$destination"
else
    entries=("$stage"/*)
    ((${#entries[@]} == 1)) || fail "$destination is not a folder. End it with / to have it made."
    check "${entries[0]}" "$destination"
    replace "${entries[0]}" "$destination"
fi
sync --file-system "$stage"
