# shellcheck shell=bash
source "$SCMT_DIR/helpers/host.sh"

# set_standing member|REASON: of the step's node. The program sync-nodes makes Kubernetes follow, however long that takes.
set_standing() {
    put_file "$kube_data/standings/$SCMT_NODE_NAME" <<<"$1"
    restart_service scmt-kube-sync-nodes.service
}
