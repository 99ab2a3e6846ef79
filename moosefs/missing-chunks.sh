# shellcheck shell=bash
# Finds the files that have a chunk with no copy. MooseFS's own list of them is still empty minutes after a start.

# lacks_a_copy FILE...
lacks_a_copy() {
    [[ $(mfscheckfile "$@" 2>/dev/null) == *$'\n chunks with 0 copies:'* ]]
}

# A power cut can come between a file's first chunk and its first byte. That chunk holds nothing, but fails every write.
# The repair would erase data of any other file, so it works on a hard link that no user can swap.
repair_empty_file() {
    local folder
    folder=$(mktemp --directory /cluster/.scmt-repair-XXXXXX) || return
    ln --physical -- "$1" "$folder/file" && find "$folder" -type f -empty -exec mfsfilerepair {} + >/dev/null
    rm -rf "$folder"
    lacks_a_copy "$1" || printf 'Dropped the unwritten chunk of the empty file %q.\n' "$1" >&2
}

# Prints those that are not empty, quoted for the shell. MooseFS refuses a repair until two minutes after the last write.
repair_or_list_files() {
    local files file
    while mapfile -d '' -n 200 files && ((${#files[@]})); do
        lacks_a_copy "${files[@]}" || continue
        for file in "${files[@]}"; do
            lacks_a_copy "$file" || continue
            if [[ -s $file ]]; then printf '%q\n' "$file"; else repair_empty_file "$file" || true; fi
        done
    done < <(find /cluster/ -xdev -type f -print0 2>/dev/null)
}

# It goes through all of /cluster, so it rests for longer than it works.
watch_missing_chunks() {
    local began files
    while :; do
        began=$SECONDS
        if read_plan "$OWN_PLAN" && is_running "$METADATA_SERVER" && count_copies && ((MISSING > 0)); then
            files=$(repair_or_list_files)
            put_file "$UNREADABLE" 600 <<<"$files"
        else
            rm -f "$UNREADABLE"
        fi
        sleep $((30 + 3 * (SECONDS - began)))
    done
}
