#!/bin/bash
# As the package is removed: a master that is alone gets the files back on its disk. One of a pair keeps its copies.
# shellcheck source=SCRIPTDIR/servers.sh
source /usr/share/scmt/moosefs/servers.sh

if read_plan "$OWN_PLAN" && [[ $MASTERS != *,* ]]; then
    echo 'scmt: moving the replicated files back to /cluster.'
    bash "$SCMT_DIR/switch-off.sh" || echo "scmt: the files stay in $HOME_FOLDER and on the nodes. Install SCMT again to reach them." >&2
elif [[ -e $OWN_PLAN ]]; then
    echo "scmt: kept $HOME_FOLDER. Delete it once the other master has all of /cluster."
    mv "$OWN_PLAN" "$HOME_FOLDER/plan"
fi
systemctl stop scmt-shared.service
remove_servers
