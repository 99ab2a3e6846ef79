# Turns the output of ibqueryerrors, and then of ibnetdiscover, into the lines that Fabric reads.
BEGIN {
    split("SDR 2500 DDR 5000 QDR 10000 FDR10 10000 FDR 14000 EDR 25000 HDR 50000 NDR 100000 XDR 200000", words)
    for (at = 1; at in words; at += 2) lane[words[at]] = words[at + 1]
    # The other counters also rise with congestion or a reboot.
    faults = split("SymbolErrorCounter LinkErrorRecoveryCounter PortRcvErrors LocalLinkIntegrityErrors ExcessiveBufferOverrunErrors", fault)
    for (at = 1; at <= faults; at++) is_fault[fault[at]]
}

$1 == "GUID" && $4 ~ /^[0-9]+:$/ {
    port = substr($2, 3) SUBSEP ($4 + 0)
    for (at = 5; at + 2 <= NF; at++) if ($at ~ /^\[[A-Za-z0-9]+$/ && $(at + 1) == "==") {
        counter = substr($at, 2)
        count[port, counter] = $(at + 2) + 0
        if (!(counter in is_fault)) more[port] = more[port] sprintf(" %s=%.0f", counter, $(at + 2))
    }
}

/^switchguid=/ { guid = between($0, "(", ")") }

$1 == "Switch" || $1 == "Ca" || $1 == "Rt" {
    end_device()
    device = between($3, "\"", "\"")
    ports = $1 == "Switch" ? $2 : 0
    name = substr($0, index($0, "# \"") + 3)
    sub(/"[^"]*$/, "", name)
    print (ports ? "switch" : "adapter"), device, name
}

/^\[[0-9]+\]/ {
    number = between($1, "[", "]")
    cabled[device, number]
    if (!ports) guid = between($1, "(", ")")
    speed = match($0, / [0-9]+x[A-Z]+(10)?( |$)/) ? substr($0, RSTART + 1, RLENGTH - 1) : ""
    width = speed + 0
    gsub(/^[0-9]+x| /, "", speed)
    print_port(number, "up", width * lane[speed])
    print "link", device, number, between($2, "\"", "\""), between($2, "[", "]")
}

END { end_device() }

function between(text, left, right) {
    text = substr(text, index(text, left) + 1)
    return substr(text, 1, index(text, right) - 1)
}

function print_port(number, state, megabits,    at, sum, counters) {
    for (at = 1; at <= faults; at++) {
        sum += count[guid, number, fault[at]]
        if (!ports || count[guid, number, fault[at]]) counters = counters sprintf(" %s=%.0f", fault[at], count[guid, number, fault[at]])
    }
    printf "port %s %s %s %.0f %.0f%s\n", device, number, state, megabits, sum, counters more[guid, number]
}

# ibnetdiscover lists only the ports that have a link.
function end_device(    number) {
    for (number = 1; number <= ports; number++) if (!((device, number) in cabled)) print "port", device, number, "down 0 0"
}
