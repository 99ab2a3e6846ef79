#!/bin/bash
# send.sh PATH...: prints a tar of them, each under its last name. A path may be a pattern.
# Exit status 3 means that the archive lacks only the files that were named on standard error.
set -euo pipefail

members=()
roots=()
declare -A taken=()
for pattern; do
    [[ $pattern == \~[!/]* ]] || pattern=${pattern/#\~/$HOME}
    paths=("$pattern")
    [[ -e $pattern ]] || mapfile -t paths < <(compgen -G "$pattern")
    if ((${#paths[@]} == 0)); then
        hint=", or $USER may not see it"
        ((UID)) || hint=
        echo "There is no $pattern$hint." >&2
        exit 1
    fi
    for path in "${paths[@]}"; do
        path=$(realpath --no-symlinks -- "$path")
        if [[ ${taken[/${path##*/}]-$path} != "$path" ]]; then
            echo "${taken[/${path##*/}]} and $path have the same name. Fetch them one by one, or their folders." >&2
            exit 1
        fi
        taken[/${path##*/}]=$path
        roots+=("$path")
        # A link that is asked for by name stands for what it points to.
        if [[ -L $path && -d $path ]]; then
            members+=(--directory "${path%/*}/" "./${path##*/}/.")
        elif [[ -L $path || $path == /proc/* || $path == /sys/* ]] && [[ -f $path ]]; then
            # The kernel's files have no true size until they are read.
            copies=${copies-$(mktemp -d)}
            trap 'rm -rf "$copies"' EXIT
            cp --force --preserve=mode "$path" "$copies/"
            members+=(--directory "$copies" "./${path##*/}")
        else
            members+=(--directory "${path%/*}/" "./${path##*/}")
        fi
    done
done

# Status 1 means that a file changed as it was read, which a log does.
tar --create --format=gnu --hard-dereference --warning=no-file-changed --warning=no-file-ignored "${members[@]}" || (($? == 1))

special=$(find -H "${roots[@]}" -ignore_readdir_race ! -type f,d,l -printf '%p is left out, as it is not a file, folder or link.\n')
[[ ! $special ]] || { echo "$special" >&2 && exit 3; }
