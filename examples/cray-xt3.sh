#!/bin/bash
# A source of nodes for /etc/scmt/event.d/master.sources.d: the compute nodes of a Cray XT3. No Cray has run it.
# xtprocadmin prints: NID (HEX) NODENAME TYPE STATUS MODE PSLOTS FREE
set -euo pipefail

ssh -n -o BatchMode=yes -o LogLevel=ERROR cray-login xtprocadmin |
    awk '$4 == "compute" { print $3, ($5 == "up" ? "up" : $5 == "down" ? "down" : "unavailable"), $7, $8 }'
