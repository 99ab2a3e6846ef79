#!/bin/bash
source "$SCMT_LIB"

back_up --large "/var/lib/munin/$SCMT_CLUSTER_NAME"
