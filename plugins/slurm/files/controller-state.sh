#!/bin/bash
# controller-state save|load FOLDER: carries Slurm's record of its jobs to the other master, which SCMT gives FOLDER.
# Written by SCMT; edits are overwritten.
set -euo pipefail
umask 077
archive=$2/controller.tar.gz
state=(var/lib/slurm/slurmctld var/lib/scmt-watchdog)
# The checksum of the archive that this master wrote or read last.
known=/var/lib/slurm/scmt-archive.sha256
began=/run/scmt-slurm-state.began
cd /

save() {
    local draft=${archive%/*}/.scmt-0.tmp start=$SECONDS
    touch "$began.new"
    # Status 1 is for a file that changed meanwhile. The next round then saves again.
    tar --create --gzip --file "$draft" --ignore-failed-read --warning=none \
        --exclude=clustername --exclude='*.new' --exclude='*.old' "${state[@]}" || (($? == 1))
    sha256sum <"$draft" >"$known"
    mv "$draft" "$archive"
    mv "$began.new" "$began"
    # With thousands of jobs, it takes at most a fifth of a core.
    sleep $((SECONDS - start > 1 ? 4 * (SECONDS - start) : 0))
}

case $1 in
    save)
        mkdir -p "$2"
        rm -f "$began"
        while sleep 1; do
            [[ -e $began && ! $(find "${state[@]}" -maxdepth 1 -newer "$began" -print -quit) ]] || save
        done
        ;;
    load)
        if [[ -e $archive ]] && ! sha256sum <"$archive" | cmp --silent - "$known"; then
            gzip --test "$archive"
            find "${state[0]}" -mindepth 1 -delete
            tar --extract --file "$archive"
            sha256sum <"$archive" >"$known"
        fi
        ;;
esac
