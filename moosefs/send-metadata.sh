#!/bin/bash
# Gives the master that has taken over the term that it names, with the changes that its own copy may lack.
# shellcheck source=SCRIPTDIR/common.sh
source /usr/share/scmt/moosefs/common.sh

read -r -t 5 term
[[ $term =~ ^[0-9-]+$ ]] && read_plan "$OWN_PLAN" && stands_by || exit 1
systemctl stop "$METADATA_SERVER"
cd "$HOME_FOLDER/metadata/$term" 2>/dev/null
shopt -s nullglob
exec tar --create metadata*.mfs* changelog*.mfs
