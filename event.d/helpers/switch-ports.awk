# Joins a switch's SNMP tables into the lines that Fabric reads. The types are Ethernet, its old synonyms, and a group of ports.
$1 == "type" && $3 ~ /^(6|62|69|117|161)$/ { ports[++count] = $2 }
$1 == "name" { text = substr($0, length($1 $2) + 3); gsub(/"/, "", text); gsub(/[^[:alnum:]_.\/-]/, "-", text); name[$2] = substr(text, 1, 30) }
$1 == "mac" { port_of[$2] = $3 }
{ table[$1, $2] = $3 }

END {
    print "switch -"
    for (at = 1; at <= count; at++) {
        port = ports[at]
        shown[port] = name[port] == "" || taken[name[port]]++ ? port : name[port]
        megabits = table["megabits", port] + 0 ? table["megabits", port] : table["bits", port] / 1e6
        printf "port - %s %s %.0f %.0f ifInErrors=%.0f ifOutErrors=%.0f\n", shown[port], table["state", port] == 1 ? "up" : "down",
            megabits, table["in", port] + table["out", port], table["in", port], table["out", port]
    }
    for (row in port_of) {
        port = ("interface", port_of[row]) in table ? table["interface", port_of[row]] : port_of[row]
        last = split(row, byte, ".")
        if (port in shown) printf "mac - %s %02x:%02x:%02x:%02x:%02x:%02x\n", shown[port],
            byte[last - 5], byte[last - 4], byte[last - 3], byte[last - 2], byte[last - 1], byte[last]
    }
}
