#!/bin/bash
# MB a second written, in blocks larger than any board's cache.
source "$SCMT_LIB"

score memory "$(sysbench memory --memory-block-size=32M --memory-total-size=1000G --time=2 run |
    awk -F '[( ]' '/MiB transferred/ { printf "%.1f", $5 * 1.048576 }')"
