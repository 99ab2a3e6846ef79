#!/bin/bash
# receive.sh DEST <TAR: puts the archive's contents where cp -r would. Everything is unpacked
# beside its place first and then renamed, so that nobody ever reads half a file.
set -euo pipefail
shopt -s nullglob dotglob

fail() {
    echo "$*" >&2
    exit 1
}

# merge FROM INTO: folders that exist stay, with their mode and whatever else they hold.
merge() {
    local entry target new=()
    for entry in "$1"/*; do
        target=$2/${entry##*/}
        if [[ -d $entry && ! -L $entry && -d $target ]]; then
            [[ ! -L $target || $(stat -c %u "$target") =~ ^(0|$UID)$ ]] || fail "$target is someone else's link, so nothing is written through it."
            merge_folder "$entry" "$target"
        else
            new+=("$entry")
        fi
    done
    ((${#new[@]} == 0)) || printf '%s\0' "${new[@]}" | xargs -0 mv --force --target-directory "$2" --
}

merge_folder() {
    local mode
    mode=$(stat -Lc %a "$2")
    chmod u+w "$1"
    if [[ -w $2 ]]; then
        merge "$1" "$2"
    else
        chmod u+w "$2"
        merge "$1" "$2"
        chmod "$mode" "$2"
    fi
}

[[ $1 != \~[!/]* ]] || fail "Only ~/ is understood. Write that home's whole path."
destination=${1/#\~/$HOME}
[[ $destination == /* ]] || destination=$PWD/$destination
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
# tar is content with an archive that is cut off between two files.
rmdir "$stage/.scmt-whole" 2>/dev/null || fail 'The copy was cut short, so nothing is replaced.'
if [[ -d $destination ]]; then
    merge "$stage" "$destination"
else
    mv --force --no-target-directory "$stage"/* "$destination"
fi
