#!/bin/bash
# admit.sh HOSTS: lets those addresses, and no others, use the replicated /cluster.
# shellcheck source=SCRIPTDIR/servers.sh
source /usr/share/scmt/moosefs/servers.sh

read_active_plan || exit 0
HOSTS=$1
write_durably "$PLAN" < <(plan_text)
carry_out_plan
