#!/bin/bash
# The daemon's resident size, now and at its highest since it started.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

shared_cluster
quietly master scmt wait --nodes "$LAB_BOARDS" --timeout 300
daemon=$(daemon_pid)
# A launcher that stayed as the main process would be measured in the daemon's place.
[[ $(master readlink "/proc/$daemon/exe") == */java ]] || die "scmtd's main process is not Java"
resident=$(megabytes_of "$daemon" VmRSS)
peak=$(megabytes_of "$daemon" VmHWM)

heading "memory: scmtd with $LAB_BOARDS nodes ready"
figure resident "$resident" MB
figure peak "$peak" MB
target 'a peak of at most 150 MB' "$peak <= 150"
