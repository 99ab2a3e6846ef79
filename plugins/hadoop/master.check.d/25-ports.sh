#!/bin/bash
source "$SCMT_LIB"

for port in 8020 8030 8031 8032 8033 8088 9868 9870; do
    require_port "$port" '*hadoop-*.service' 'Hadoop needs it: stop that program first.'
done
