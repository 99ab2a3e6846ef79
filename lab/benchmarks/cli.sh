#!/bin/bash
# A whole command, beside the start of a JVM that does nothing.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

shared_cluster
scmt=$(mean_milliseconds 30 'scmt nodes')
java=$(mean_milliseconds 30 'java -version')

heading "cli: listing $LAB_BOARDS nodes, mean of 30 runs"
figure 'scmt nodes' "$scmt" ms
figure 'java -version' "$java" ms
figure 'scmt / java' "$(calculate "$scmt / $java")" times
target 'at most 6 times' "$scmt <= 6 * $java"
