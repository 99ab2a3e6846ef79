#!/bin/bash
source "$SCMT_LIB"

back_up --large /var/lib/scmt/metrics
