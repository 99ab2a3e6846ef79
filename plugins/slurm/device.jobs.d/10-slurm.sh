#!/bin/bash
source "$SCMT_LIB"

# A job's name is its user's text. It is shown only where it is one that SCMT gives.
squeue --noheader --all --nodelist "$SCMT_NODE_NAME" --states configuring,running,suspended,stopped --format 'scmt %A %u %j' |
    awk '$1 == "scmt" && $2 ~ /^[0-9]+$/ {
        if ($4 ~ /^scmt-(job|sweep)-[0-9]+$/) { split($4, part, "-"); what = part[2] " " part[3] } else what = "Slurm job " $2
        if (!told[what]++) print what " of " $3
    }'
