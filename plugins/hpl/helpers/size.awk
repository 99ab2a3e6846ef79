# Reads a line for each rank: rank HOST MemAvailable: KIB kB HPCC. Prints the number of nodes, the matrix's size, and a grid of ranks.
$1 == "rank" { ranks++; on[$2]++; free[$2] = $4 * 1024; if (NF < 6) lacking = $2 }

END {
    if (!ranks) exit 1
    if (lacking) { print lacking " has no hpcc. See: scmt plugins"; exit 1 }
    # Every rank gets the same share, so the node with the least memory for a core decides.
    for (host in on) {
        bytes = memory ~ /%/ ? free[host] * memory / 100 : memory * (memory ~ /G/ ? 1e9 : 1e6)
        if (bytes > free[host] * 0.9) { print host " has too little free memory for the setting memory=" memory "."; exit 1 }
        if (!nodes++ || bytes / on[host] < share) share = bytes / on[host]
    }
    # The grid is as square as it can be, with no more rows than columns.
    for (rows = int(sqrt(ranks)); ranks % rows; rows--);
    blocks = int(sqrt(share * ranks / 8) / block)
    print nodes, (blocks ? blocks : 1) * block, rows, ranks / rows
}
