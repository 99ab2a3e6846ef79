#!/bin/bash
# The answer to the other master.
# shellcheck source=SCRIPTDIR/common.sh
source /usr/share/scmt/replica/common.sh

own_state
