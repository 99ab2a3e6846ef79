#!/bin/bash
source "$SCMT_LIB"

sinfo --noheader >/dev/null ||
    fail "Slurm's controller does not accept this node. Munge needs their clocks to agree; see: scmt doctor"
