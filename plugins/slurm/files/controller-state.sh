#!/bin/bash
# controller-state save|load FOLDER: carries Slurm's record of its jobs to the other master, which SCMT gives FOLDER.
# An archive has its writer's name, so that a master never loads its own. Written by SCMT; edits are overwritten.
set -euo pipefail
umask 077
folder=$2 own=$(</etc/machine-id)
state=(/var/lib/slurm/slurmctld /var/lib/scmt-watchdog)
began=/run/scmt-slurm-state.began

# others ACTION...: for find, on the other master's archive.
others() {
    [[ ! -d $folder ]] || find "$folder" -name '*.tar.gz' ! -name "$own.*" "$@"
}

save() {
    local start=$SECONDS
    touch "$began.new"
    # Status 1 is for a file that changed meanwhile. The next round then saves again.
    tar --create --gzip --file "$folder/.scmt-0.tmp" --directory / --ignore-failed-read --warning=none \
        --exclude=clustername --exclude='*.new' --exclude='*.old' "${state[@]#/}" || (($? == 1))
    mv "$folder/.scmt-0.tmp" "$folder/$own.tar.gz"
    others -delete
    mv "$began.new" "$began"
    # With thousands of jobs, it takes at most a fifth of a core.
    sleep $((SECONDS - start > 1 ? 4 * (SECONDS - start) : 0))
}

# load ARCHIVE
load() {
    local draft=/var/lib/slurm/scmt-loading part
    rm -rf $draft /var/lib/slurm/scmt-stopped && mkdir $draft
    tar --extract --file "$1" --directory $draft
    for part in "${state[@]}"; do
        [[ ! -d $draft$part ]] || { rm -rf "$part" && mv "$draft$part" "$part"; }
    done
    rm -r $draft "$1"
    sync --file-system /var/lib/slurm "$folder"
}

if [[ $1 == load ]]; then
    archive=$(others -print -quit)
    [[ ! $archive ]] || load "$archive"
    exit
fi
mkdir -p "$folder"
rm -f "$began"
while sleep 1; do
    [[ -e $began && ! $(find "${state[@]}" -maxdepth 1 -newer "$began" -print -quit) ]] || save
done
