#!/bin/bash
# Searches for primes a second, on all cores.
source "$SCMT_LIB"

score cpu "$(sysbench cpu --threads="$SCMT_NODE_CORES" --time=4 run | awk '/events per second/ { print $NF }')"
