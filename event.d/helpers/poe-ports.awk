# Joins a switch's SNMP tables into the lines of a power driver's status. An outlet is GROUP.PORT.
$1 == "enabled" { outlets[++count] = $2; enabled[$2] = $3; split($2, part, "."); numbered[part[2]] = part[2] in seen ? "" : $2; seen[part[2]] }
$1 == "detection" { detection[$2] = $3 }
$1 == "watts" { total += $3; measured = 1 }
$1 == "interface" { interface[$2] = $3 }
$1 == "mac" {
    last = split($2, byte, ".")
    mac = sprintf("%02x:%02x:%02x:%02x:%02x:%02x", byte[last - 5], byte[last - 4], byte[last - 3], byte[last - 2], byte[last - 1], byte[last])
    # Only the end of the output is kept, so a port that leads to a whole network lists some of it.
    if (!listed[$3, mac]++ && ++on_port[$3] <= 8) macs[$3] = macs[$3] " " mac
}

# RFC 3621 leaves the numbering to the maker. In a stack each number is there several times, and is not guessed.
function outlet_of(port) {
    if (ports != "") return given[port]
    return interface[port] in seen ? numbered[interface[port]] : numbered[port]
}

END {
    for (at = split(ports, pairs, /[ ,]+/); at > 0; at--) if (split(pairs[at], pair, "=") == 2) given[pair[1]] = pair[2]
    for (port in macs) behind[outlet_of(port)] = behind[outlet_of(port)] macs[port]
    for (at = 1; at <= count; at++) {
        outlet = outlets[at]
        print "outlet", outlet, (enabled[outlet] == 2 ? "off" : detection[outlet] == 3 ? "on" : "unused") behind[outlet]
    }
    if (measured) print "total", total
}
