# shellcheck shell=bash source-path=SCRIPTDIR
# Loads everything that lab/arm/vm is made of.

source "${BASH_SOURCE[0]%/*}/../../lib/all.sh"

ARM=$SCMT_LAB_DIR/arm
# shellcheck disable=SC2034 # Read by the files below.
MACHINES=$ARM/running
# Machines that are up keep the one that they were made with.
# shellcheck disable=SC2034
ARCHITECTURE=${LAB_ARCHITECTURE:-$(cat "$MACHINES/architecture" 2>/dev/null || echo arm64)}
[[ $ARCHITECTURE =~ ^(arm64|armhf|amd64)$ ]] || die_of_usage "LAB_ARCHITECTURE is arm64, armhf or amd64"
# Beside the containers' group, so that each lab can go down without the other.
CGROUP+=.arm

source "${BASH_SOURCE[0]%/*}/qemu.sh"
source "${BASH_SOURCE[0]%/*}/image.sh"
source "${BASH_SOURCE[0]%/*}/disks.sh"
source "${BASH_SOURCE[0]%/*}/agent.sh"
source "${BASH_SOURCE[0]%/*}/machines.sh"
