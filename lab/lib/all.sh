# shellcheck shell=bash source-path=SCRIPTDIR
# Loads everything that lab/lab is made of.

source "${BASH_SOURCE[0]%/*}/common.sh"
source "${BASH_SOURCE[0]%/*}/tools.sh"
source "${BASH_SOURCE[0]%/*}/processes.sh"
source "${BASH_SOURCE[0]%/*}/images.sh"
source "${BASH_SOURCE[0]%/*}/mirror.sh"
source "${BASH_SOURCE[0]%/*}/network.sh"
source "${BASH_SOURCE[0]%/*}/cards.sh"
source "${BASH_SOURCE[0]%/*}/container.sh"
source "${BASH_SOURCE[0]%/*}/hosts.sh"
source "${BASH_SOURCE[0]%/*}/cluster.sh"
