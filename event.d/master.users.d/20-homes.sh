#!/bin/bash
# Each user's home, keys and token. A stamp skips users who have not changed.
source "$SCMT_LIB"

stamps=$SCMT_STATE_DIR/user-homes
# Increase this when every home must be set up again.
format=2
purges=$SCMT_STATE_DIR/user-purges
mkdir -p "$stamps" "$purges"

# furnish NAME KEY...
furnish() {
    local name=$1 home=/cluster/home/$1 token=$SCMT_STATE_DIR/user-tokens/$1
    shift
    # A pipe in the place of a file would block all other users.
    _as_user_limit=30
    if [[ ! -d $home ]]; then
        cp -rT /etc/skel "$home"
        chmod 750 "$home"
    fi
    cluster_home "$name"
    printf '%s\n' "$@" | as_user "$name" put_block "$home/.ssh/authorized_keys" keys
    if [[ -e $token ]]; then
        as_user "$name" put_file "$home/.config/scmt/token" 600 <"$token"
        rm "$token"
    fi
}

# Empty homes in the place of a missing disk would pass for the real ones, also in a backup.
require_disk() {
    local folder
    [[ $SCMT_SHARED_MODE != replicated ]] || return 0
    for folder in /cluster /cluster/home; do
        if findmnt --fstab --mountpoint "$folder" >/dev/null && ! mountpoint -q "$folder"; then
            fail "The disk of the homes is not mounted. Run 'sudo mount $folder', or take that line out of /etc/fstab."
        fi
    done
}

[[ ! -s $SCMT_USERS_FILE ]] || require_disk
failed=()
while IFS=$'\t' read -r -a user; do
    name=${user[0]} home=/cluster/home/${user[0]}
    if [[ ${user[2]} == present ]]; then
        [[ -d $home && -e $stamps/$name && $(<"$stamps/$name") == "$format ${user[*]}" ]] && continue
        # What one user has done to their home must not keep the next from getting theirs.
        furnish "$name" "${user[@]:4}" </dev/null &
        if wait $!; then echo "$format ${user[*]}" >"$stamps/$name"; else failed+=("$name"); fi
    else
        rm -f "$stamps/$name" "$SCMT_STATE_DIR/user-tokens/$name"
        # Once, or a home that was restored from a backup would go again.
        if [[ ${user[2]} == purged && ! -e $purges/$name-${user[3]} ]]; then
            [[ ! -d $home || $(stat -c %u "$home") != "${user[1]}" ]] || rm -rf --one-file-system "$home"
            touch "$purges/$name-${user[3]}"
        fi
    fi
done <"$SCMT_USERS_FILE"
((${#failed[@]} == 0)) || fail "Could not set up the home of: ${failed[*]}"
