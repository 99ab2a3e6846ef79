# Checks what clients saw against a model, and prints each breach. Each key has one client, so its lines are in order.
# A line may end with its time.
#
#   try KEY VALUE    a write is sent. Unless it is acknowledged, it may take effect at any later time, or never.
#   ok KEY VALUE     that write is acknowledged
#   read KEY VALUE   a read gave that value
#   submitted NAME   a job is acknowledged
#   ended NAME       a run of that job has come to its end
#   two-active       both masters had the cluster's address

$1 == "try" { open[$2, $3] = 1 }

$1 == "ok" {
    delete open[$2, $3]
    value[$2] = $3
}

$1 == "read" {
    if (($2, $3) in open) {
        delete open[$2, $3]
        value[$2] = $3
    } else if ($2 in value && $3 != value[$2]) {
        print "line " NR ": " $2 " is " $3 ", and must be " value[$2]
    }
}

$1 == "submitted" { submitted[$2] = 1 }
$1 == "ended" { ended[$2] = 1 }
$1 == "two-active" { print "line " NR ": both masters were active" }

END {
    for (name in submitted) {
        if (!(name in ended)) print "the job " name " is lost"
    }
}
